package io.autoair.operations.specs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code apply_spec_patch} tool. */
public interface ApplySpecPatch {
  record Input(
      @Doc(SPEC) @Nullable JsonNode spec,
      @Doc(DAG_ID) @Nullable String dagId,
      @Doc(DRAFT) @Nullable String draft,
      @Doc(
              "RFC 6902 steps with node ids for array indexes (/nodes/load/args/sql). The op rename, on /nodes/<id>, also updates references")
          List<PatchOperation> patch)
      implements SpecInput {}

  record Output(
      @Doc("The patched spec's handle, kept for a day") String draft,
      boolean valid,
      List<Finding> findings,
      @Doc("The patched spec, while it is small") @Nullable ObjectNode spec,
      @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("apply_spec_patch", Input.class, Output.class)
          .description(
              "Edits a DAG, whole or not at all, and validates the result. Use it to apply fixes or"
                  + " change a saved DAG without resending the spec. Nothing is saved: pass the"
                  + " returned draft to other tools and to save_dag_spec.")
          .permissions(Permission.BUILDER_USE)
          .hints(Hint.READ_ONLY)
          .profiles(Profile.AUTHOR)
          .owner(Owner.ANY);
}
