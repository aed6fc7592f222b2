package io.autoair.operations.airflow;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.dags.WriteInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code clear_tasks} tool. */
public interface ClearTasks {
  record Input(
      String dagId,
      String runId,
      @Doc("Default: all") @Nullable List<String> taskIds,
      @Doc("Default: true") @Nullable Boolean onlyFailed,
      @Doc("Default: true") @Nullable Boolean downstream,
      @Doc(WriteInput.CONFIRM) boolean confirm) {}

  Operation<Input, ActionResult> OPERATION =
      Operation.of("clear_tasks", Input.class, ActionResult.class)
          .description(
              "Runs tasks of a run again, on the DAG's latest version. Use it once a fix has loaded; the dry run lists them.")
          .permissions(Permission.AIRFLOW_READ, Permission.RUN_TRIGGER)
          .features(Feature.RUNS)
          .hints(Hint.DESTRUCTIVE, Hint.OPEN_WORLD)
          .profiles(Profile.OPERATE)
          .owner(Owner.MAIN);
}
