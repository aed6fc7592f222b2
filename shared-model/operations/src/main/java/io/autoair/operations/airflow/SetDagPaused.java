package io.autoair.operations.airflow;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.dags.WriteInput;

/** The {@code set_dag_paused} tool. */
public interface SetDagPaused {
  record Input(String dagId, Boolean paused, @Doc(WriteInput.CONFIRM) boolean confirm) {}

  Operation<Input, ActionResult> OPERATION =
      Operation.of("set_dag_paused", Input.class, ActionResult.class)
          .description(
              "Pauses or unpauses a DAG. Use it when the user wants that; the dry run lists the runs it touches.")
          .permissions(Permission.AIRFLOW_READ, Permission.RUN_TRIGGER)
          .features(Feature.RUNS)
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT, Hint.OPEN_WORLD)
          .profiles(Profile.OPERATE)
          .owner(Owner.MAIN);
}
