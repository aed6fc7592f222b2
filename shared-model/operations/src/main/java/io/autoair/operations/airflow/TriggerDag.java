package io.autoair.operations.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.dags.WriteInput;
import org.jspecify.annotations.Nullable;

/** The {@code trigger_dag} tool. */
public interface TriggerDag {
  record Input(
      String dagId,
      @Nullable JsonNode conf,
      @Doc("ISO 8601; default: now") @Nullable String logicalDate,
      @Doc("The dry run's, so that a retry starts no second run") @Nullable String runId,
      @Doc(WriteInput.CONFIRM) boolean confirm) {}

  Operation<Input, ActionResult> OPERATION =
      Operation.of("trigger_dag", Input.class, ActionResult.class)
          .description(
              "Starts a run of a DAG, after checking conf against its params. Use it first without confirm; then with confirm=true and the returned run_id. It never unpauses.")
          .permissions(Permission.AIRFLOW_READ, Permission.RUN_TRIGGER)
          .features(Feature.RUNS)
          .hints(Hint.DESTRUCTIVE, Hint.OPEN_WORLD)
          .profiles(Profile.AUTHOR, Profile.OPERATE)
          .owner(Owner.MAIN);
}
