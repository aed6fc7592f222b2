package io.autoair.operations.dags;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.Resource;
import org.jspecify.annotations.Nullable;

/** The {@code get_dag_spec} tool, and the whole spec as a resource. */
public interface GetDagSpec {
  record Input(
      String dagId,
      @Doc("From get_dag_history") @Nullable Integer version,
      @Nullable String environment,
      @Doc("Characters to skip") @Nullable Integer offset,
      @Doc("Most characters to return; 0 for the whole spec") @Nullable Integer limit)
      implements Paged {
    /** All of what is saved now in the default environment. */
    public static Input whole(String dagId) {
      return new Input(dagId, null, null, null, 0);
    }
  }

  record Output(
      String dagId,
      @Doc("The spec, when it fits in one page") @Nullable ObjectNode spec,
      @Doc("Otherwise a page of its JSON text") @Nullable String specText,
      String etag,
      DocumentType documentType,
      @Doc("Characters in the whole spec") int total,
      @Nullable Integer nextOffset,
      @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("get_dag_spec", Input.class, Output.class)
          .description(
              "Reads a saved DAG's spec and etag. Use it before you change the DAG, and pass the"
                  + " etag to save_dag_spec as base_etag.")
          .permissions(Permission.SPEC_READ)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR, Profile.OPERATE)
          .owner(Owner.MAIN);

  Resource RESOURCE =
      new Resource(
              "autoair://dags/{dag_id}/spec",
              "dag-spec",
              "A saved DAG's whole spec.",
              Permission.SPEC_READ)
          .ownedBy(Owner.MAIN);
}
