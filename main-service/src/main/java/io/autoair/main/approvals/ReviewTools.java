package io.autoair.main.approvals;

import io.autoair.main.history.History;
import io.autoair.main.history.Ledger;
import io.autoair.main.iam.DagAccess;
import io.autoair.operations.Caller;
import io.autoair.operations.Page;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.proposals.ListProposals;
import io.autoair.operations.proposals.ReviewProposal;
import io.autoair.runtime.authoring.SpecInputs;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Lists, shows, approves and rejects proposals. */
public final class ReviewTools {
  private static final int DEFAULT_LIMIT = 10;
  private static final int COMMENT_CHARACTERS = 1_000;

  private final Proposals proposals;
  private final History history;
  private final DagAccess access;
  private final BiFunction<String, String, Optional<String>> liveEtag;
  private final BiConsumer<Caller, String> requireTeam;
  private final Clock clock;

  /** {@code liveEtag} takes an environment's name and a DAG's id. */
  public ReviewTools(
      Proposals proposals,
      History history,
      DagAccess access,
      BiFunction<String, String, Optional<String>> liveEtag,
      BiConsumer<Caller, String> requireTeam,
      Clock clock) {
    this.requireTeam = requireTeam;
    this.proposals = proposals;
    this.history = history;
    this.access = access;
    this.liveEtag = liveEtag;
    this.clock = clock;
  }

  public void bind(Handlers handlers) {
    handlers
        .bind(ListProposals.OPERATION, this::list)
        .bind(ReviewProposal.GET, this::detail)
        .bind(ReviewProposal.APPROVE, (caller, input) -> review(caller, input, true))
        .bind(ReviewProposal.REJECT, (caller, input) -> review(caller, input, false));
  }

  private Page<ListProposals.Item> list(Caller caller, ListProposals.Input input) {
    Optional<String> dagId = SpecInputs.given(input.dagId());
    dagId.ifPresent(id -> requireTeam.accept(caller, id));
    List<Proposal> open = proposals.of(dagId);
    open.removeIf(
        proposal ->
            proposal.closed()
                || !proposal.teams().stream().allMatch(team -> access.isInTeam(caller, team)));
    Set<String> refused =
        access.refusedByAirflow(
            caller, open.stream().map(proposal -> proposal.terms().dagId()).distinct().toList());
    open.removeIf(proposal -> refused.contains(proposal.terms().dagId()));
    open.sort(Comparator.comparing(Proposal::at).reversed());
    return Page.of(open, input, DEFAULT_LIMIT).map(this::item);
  }

  private ReviewProposal.Detail detail(Caller caller, ReviewProposal.Named input) {
    Proposal proposal = require(caller, input.proposalEtag());
    return new ReviewProposal.Detail(
        item(proposal), proposals.evidence(input.proposalEtag()).orElse(null));
  }

  private ListProposals.Item review(Caller caller, ReviewProposal.Verdict input, boolean approve) {
    String comment = SpecInputs.given("comment", input.comment(), COMMENT_CHARACTERS).orElse(null);
    Proposal proposal = require(caller, input.proposalEtag());
    if (item(proposal).state() == ListProposals.State.CLOSED) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "this proposal is closed: the DAG has changed since it was made",
          "review a newer one from list_proposals");
    }
    if (approve
        && proposals
            .authors(proposal, history.of(proposal.terms().dagId()))
            .contains(caller.subject())) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN,
          "you saved or proposed this version, so your approval does not count",
          "ask another user with spec:approve");
    }
    Proposal.Review review =
        new Proposal.Review(
            Proposal.Person.of(caller),
            approve,
            comment,
            clock.instant().truncatedTo(ChronoUnit.SECONDS).toString());
    return item(proposals.update(proposal, stored -> stored.reviewed(review)));
  }

  private ListProposals.Item item(Proposal proposal) {
    Terms terms = proposal.terms();
    Optional<String> live = liveEtag.apply(terms.environment(), terms.dagId());
    Ledger ledger = history.of(terms.dagId(), terms.environment(), live);
    boolean open =
        !proposal.closed()
            && live.equals(Optional.ofNullable(terms.baseEtag()))
            && ledger.position(terms.environment()) == terms.position();
    return proposal.item(open, proposals.authors(proposal, ledger));
  }

  private Proposal require(Caller caller, String etag) {
    Proposal proposal =
        proposals
            .find(etag)
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Kind.NOT_FOUND,
                        "proposal_etag",
                        "there is no proposal " + Choices.quote(etag) + " (one lasts 30 days)",
                        "call list_proposals for those that wait"));
    String dagId = proposal.terms().dagId();
    proposal.teams().forEach(team -> access.requireTeam(caller, dagId, team));
    access.requireAirflowAllows(caller, dagId);
    return proposal;
  }
}
