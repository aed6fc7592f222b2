package io.autoair.operations.airflow;

import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code diagnose_dag_run} tool. */
public interface DiagnoseDagRun {
  record Input(
      String dagId,
      @Doc("Default: the latest failed run, else the latest") @Nullable String runId) {}

  record Output(
      @Doc("Absent when the DAG has never run") @Nullable Run run,
      @Doc("The task that failed first") @Nullable TaskInstance task,
      @Nullable String exception,
      @Nullable String log,
      List<TaskInstance> alsoFailed,
      @Doc("The tasks that a failure kept from running") List<String> blocked,
      @Doc("The cause, and the next step") @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("diagnose_dag_run", Input.class, Output.class)
          .description(
              "Explains a run: the first task that failed, its exception and log, and what it blocked; or why nothing has started. Use it first when a run is not green.")
          .permissions(Permission.AIRFLOW_READ)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT, Hint.OPEN_WORLD)
          .profiles(Profile.AUTHOR, Profile.OPERATE)
          .owner(Owner.MAIN);
}
