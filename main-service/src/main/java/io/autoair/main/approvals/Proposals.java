package io.autoair.main.approvals;

import io.autoair.main.history.Ledger;
import io.autoair.operations.Caller;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.operations.proposals.ReviewProposal.Evidence;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.JsonDocuments;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The proposals in the store. A closed one stays until it expires, to say who proposed it. */
public final class Proposals {
  private static final int FORMAT = 1;
  private static final int MOST_OPEN = 50;
  private static final int BATCH = 500;

  private final JsonDocuments<Proposal> proposals;
  private final JsonDocuments<Evidence> evidence;

  public Proposals(DocumentStore store) {
    proposals = new JsonDocuments<>(store, "proposals", FORMAT, Proposal.class);
    evidence = new JsonDocuments<>(store, "proposal_files", FORMAT, Evidence.class);
  }

  public Optional<Proposal> find(String etag) {
    return proposals.get(etag);
  }

  /** Whose approvals let this caller carry the proposal out: never their own, nor an author's. */
  public List<Proposal.Person> approvers(Proposal proposal, Ledger ledger, Caller caller) {
    Set<String> authors = authors(proposal, ledger);
    authors.add(caller.subject());
    return proposal.closed() ? List.of() : proposal.approvers(authors);
  }

  /** Stores a proposal, or adds its proposer to the one with the same terms. */
  public void propose(Proposal proposal, Supplier<Evidence> shown) {
    Terms terms = proposal.terms();
    if (find(terms.etag()).isEmpty()) {
      if (open(terms.dagId(), terms.environment()).count() >= MOST_OPEN) {
        throw new Refusal(
            Refusal.Kind.TOO_LARGE,
            Choices.quote(terms.dagId()) + " already has " + MOST_OPEN + " open proposals",
            "have one approved and deployed, which closes the others; see list_proposals");
      }
      evidence.add(terms.etag(), shown.get(), proposal.expires());
    }
    update(proposal, stored -> stored.alsoBy(proposal.proposers()));
  }

  /** Closes the proposals that were made before this version went live. */
  public void closeBefore(String dagId, String environment, int version) {
    open(dagId, environment)
        .filter(proposal -> proposal.terms().position() < version)
        .forEach(
            proposal -> {
              update(proposal, Proposal::close);
              evidence.remove(proposal.terms().etag());
            });
  }

  /** The subjects who saved or proposed this version, on any base and in any environment. */
  Set<String> authors(Proposal proposal, Ledger ledger) {
    Stream<String> proposers =
        of(Optional.of(proposal.terms().dagId())).stream()
            .filter(other -> other.digest().equals(proposal.digest()))
            .flatMap(other -> other.proposers().stream())
            .map(Proposal.Person::subject);
    return Stream.concat(proposers, ledger.authorsOf(proposal.digest()))
        .collect(Collectors.toCollection(HashSet::new));
  }

  Optional<Evidence> evidence(String etag) {
    return evidence.get(etag);
  }

  Proposal update(Proposal proposal, UnaryOperator<Proposal> change) {
    return proposals.update(
        proposal.terms().etag(),
        Proposal::expires,
        stored -> change.apply(stored.orElse(proposal)));
  }

  /** Those of one DAG, or of all. */
  List<Proposal> of(Optional<String> dagId) {
    String prefix = dagId.map(Terms::prefix).orElse("");
    List<Proposal> all = new ArrayList<>();
    for (boolean more = true; more; ) {
      String after = all.isEmpty() ? "" : all.get(all.size() - 1).terms().etag();
      List<Proposal> batch = proposals.query(prefix, after, BATCH);
      all.addAll(batch);
      more = batch.size() == BATCH;
    }
    dagId.ifPresent(id -> all.removeIf(proposal -> !proposal.terms().dagId().equals(id)));
    return all;
  }

  private Stream<Proposal> open(String dagId, String environment) {
    return of(Optional.of(dagId)).stream()
        .filter(
            proposal -> !proposal.closed() && proposal.terms().environment().equals(environment));
  }
}
