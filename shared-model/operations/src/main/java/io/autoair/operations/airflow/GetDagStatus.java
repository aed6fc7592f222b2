package io.autoair.operations.airflow;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code get_dag_status} tool. */
public interface GetDagStatus {
  record Input(
      String dagId,
      @Doc("Wait up to this long, at most 120, while pending") @Nullable Integer waitSeconds) {}

  /** How what Airflow has relates to what AutoAir saved. */
  enum Deployment {
    @JsonProperty("loaded")
    LOADED,
    @JsonProperty("pending")
    PENDING,
    @JsonProperty("import_failed")
    IMPORT_FAILED,
    @JsonProperty("not_saved_here")
    NOT_SAVED_HERE,
    @JsonProperty("removed")
    REMOVED,
    @JsonProperty("unknown")
    UNKNOWN
  }

  record ImportError(String file, String at, String error) {}

  record Output(
      String dagId,
      @Doc("Whether Airflow runs the saved version") Deployment deployment,
      @Doc("Whether a file was changed or removed outside AutoAir") boolean drifted,
      @Doc("Absent while Airflow does not know the DAG") @Nullable Boolean paused,
      @Nullable String schedule,
      @Nullable String nextRun,
      @Nullable Run lastRun,
      List<ImportError> importErrors,
      @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("get_dag_status", Input.class, Output.class)
          .description(
              "Says whether Airflow has loaded the saved version of a DAG, has not yet, or failed to import it and why; also whether it is paused, and its last run. Use it after a save.")
          .permissions(Permission.AIRFLOW_READ)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT, Hint.OPEN_WORLD)
          .profiles(Profile.AUTHOR, Profile.OPERATE)
          .owner(Owner.MAIN);
}
