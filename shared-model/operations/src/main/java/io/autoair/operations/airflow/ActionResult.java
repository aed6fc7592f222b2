package io.autoair.operations.airflow;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.operations.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a call that changes Airflow ended. Only {@code triggered} and {@code saved} did. */
public record ActionResult(
    Status status,
    @Nullable String runId,
    @Nullable String logicalDate,
    @Doc("The first of the runs, tasks or dates that the call touches") List<String> affected,
    @Doc("How many it touches") int total,
    @Doc("The cause, and the next step") @Nullable String note) {
  /** The outcomes. */
  public enum Status {
    @JsonProperty("dry_run")
    DRY_RUN,
    @JsonProperty("triggered")
    TRIGGERED,
    @JsonProperty("saved")
    SAVED,
    @JsonProperty("unchanged")
    UNCHANGED,
    @JsonProperty("invalid")
    INVALID,
    @JsonProperty("conflict")
    CONFLICT
  }
}
