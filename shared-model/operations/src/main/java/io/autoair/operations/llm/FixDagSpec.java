package io.autoair.operations.llm;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.specs.SpecInput;
import org.jspecify.annotations.Nullable;

/** The {@code fix_dag_spec} tool. */
public interface FixDagSpec {
  record Input(
      @Doc(SPEC) @Nullable JsonNode spec,
      @Doc(DAG_ID) @Nullable String dagId,
      @Doc(DRAFT) @Nullable String draft,
      @Doc("An error from Airflow, or what to change") @Nullable String instruction)
      implements SpecInput {}

  Operation<Input, Written> OPERATION =
      Operation.of("fix_dag_spec", Input.class, Written.class)
          .description(
              "Repairs a DAG by its findings' fixes, then by AutoAir's own model. Use it for errors that have no fix. Nothing is saved: it returns a draft.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.OPEN_WORLD)
          .owner(Owner.AI);
}
