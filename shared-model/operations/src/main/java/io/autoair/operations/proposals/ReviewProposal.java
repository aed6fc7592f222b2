package io.autoair.operations.proposals;

import io.autoair.dagspec.finding.Finding;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reviewer's operations. Each has a route, so no tool, agent or delegation token reaches it. */
public interface ReviewProposal {
  String ADDRESS = "/api/proposals/{proposal_etag}";

  record Named(String proposalEtag) {}

  record Verdict(String proposalEtag, @Nullable String comment) {}

  record File(String path, @Nullable String before, @Nullable String after) {}

  record Evidence(
      @Doc("May be cut") String diff,
      List<String> changes,
      List<Finding> findings,
      @Doc("Every file that changes, whole") List<File> files,
      @Doc("The text to pass to save_dag_spec; absent for a delete") @Nullable String spec) {}

  record Detail(
      ListProposals.Item proposal, @Doc("Absent once it is closed") @Nullable Evidence evidence) {}

  Operation<Named, Detail> GET =
      Operation.of("get_proposal", Named.class, Detail.class)
          .description("Reads a proposal with all that it would write.")
          .permissions(Permission.SPEC_READ)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .route(Route.Method.GET, ADDRESS)
          .owner(Owner.MAIN);

  Operation<Verdict, ListProposals.Item> APPROVE =
      verdict("approve", "Approves a proposal, which goes live when its call is made again.");

  Operation<Verdict, ListProposals.Item> REJECT =
      verdict("reject", "Rejects a proposal, and voids the approvals that it has.");

  private static Operation<Verdict, ListProposals.Item> verdict(String verb, String description) {
    return Operation.of(verb + "_proposal", Verdict.class, ListProposals.Item.class)
        .description(description)
        .permissions(Permission.SPEC_APPROVE)
        .features(Feature.DEPLOY)
        .hints(Hint.IDEMPOTENT)
        .route(Route.Method.POST, ADDRESS + "/" + verb)
        .owner(Owner.MAIN);
  }
}
