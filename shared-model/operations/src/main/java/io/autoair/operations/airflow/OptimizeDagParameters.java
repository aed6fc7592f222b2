package io.autoair.operations.airflow;

import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code optimize_dag_parameters} tool. It asks no model. */
public interface OptimizeDagParameters {
  record Input(
      String dagId,
      @Doc("How many of the latest runs; default 20, at most 100") @Nullable Integer runs) {}

  record Suggestion(
      @Doc("Absent for the DAG's own parameter") @Nullable String taskId,
      String parameter,
      String evidence,
      @Doc("For apply_spec_patch") List<PatchOperation> patch) {}

  record Step(String taskId, double medianSeconds) {}

  record Output(
      @Doc("How many finished runs were read") int runs,
      List<Suggestion> suggestions,
      @Doc("The slowest chain of tasks") List<Step> criticalPath,
      @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("optimize_dag_parameters", Input.class, Output.class)
          .description(
              "Suggests timeouts, retries, concurrency and sensor modes from a DAG's past runs, each with evidence and a patch, and gives the critical path. Use it to tune a DAG.")
          .permissions(Permission.AI_USE, Permission.AIRFLOW_READ)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT, Hint.OPEN_WORLD)
          .profiles(Profile.OPERATE)
          .owner(Owner.MAIN);
}
