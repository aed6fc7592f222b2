package io.autoair.operations.airflow;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.dags.WriteInput;
import org.jspecify.annotations.Nullable;

/** The {@code create_backfill} tool. */
public interface CreateBackfill {
  /** Which dates that already have a run get another. */
  enum Reprocess {
    @JsonProperty("none")
    NONE,
    @JsonProperty("failed")
    FAILED,
    @JsonProperty("completed")
    COMPLETED
  }

  record Input(
      String dagId,
      @Doc("ISO 8601") String fromDate,
      @Doc("Inclusive") String toDate,
      @Doc("Existing runs to repeat; default: none") @Nullable Reprocess reprocess,
      @Nullable Integer maxActiveRuns,
      @Doc(WriteInput.CONFIRM) boolean confirm) {}

  Operation<Input, ActionResult> OPERATION =
      Operation.of("create_backfill", Input.class, ActionResult.class)
          .description(
              "Runs a scheduled DAG for past dates. Use it first without confirm, to see the dates.")
          .permissions(Permission.AIRFLOW_READ, Permission.RUN_TRIGGER)
          .features(Feature.RUNS)
          .hints(Hint.DESTRUCTIVE, Hint.OPEN_WORLD)
          .profiles(Profile.OPERATE)
          .owner(Owner.MAIN);
}
