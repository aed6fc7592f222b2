package io.autoair.operations.proposals;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code list_proposals} tool. */
public interface ListProposals {
  record Input(@Nullable String dagId, @Nullable Integer offset, @Nullable Integer limit)
      implements Paged {}

  /** What a proposal would do. */
  enum Action {
    @JsonProperty("deploy")
    DEPLOY,
    @JsonProperty("delete")
    DELETE
  }

  /** How far it has come. */
  enum State {
    @JsonProperty("pending")
    PENDING,
    @JsonProperty("approved")
    APPROVED,
    @JsonProperty("rejected")
    REJECTED,
    @JsonProperty("closed")
    CLOSED
  }

  record Review(String by, boolean approved, @Nullable String comment, String at) {}

  record Item(
      String proposalEtag,
      String dagId,
      String environment,
      Action action,
      @Doc("Closed once the DAG has changed, by this proposal or otherwise") State state,
      @Doc("The version that it replaces; absent for a new DAG") @Nullable String baseEtag,
      List<String> proposedBy,
      String at,
      @Nullable String message,
      @Doc("The first changes, in words") List<String> changes,
      List<Review> reviews) {}

  Operation<Input, Page<Item>> OPERATION =
      Operation.paged("list_proposals", Input.class, Item.class)
          .description(
              "Lists the saves and deletes that wait for approval, and their reviews. Use it to"
                  + " learn when to repeat one. Only a person can approve.")
          .permissions(Permission.SPEC_READ)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .owner(Owner.MAIN);
}
