package io.autoair.operations.dags;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.dagspec.finding.Finding;
import io.autoair.operations.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a save or a delete ended. Only {@code saved} and {@code deleted} changed anything. */
public record WriteResult(
    Status status,
    @Nullable String dagId,
    @Doc("The DAG's Python file in the target") @Nullable String path,
    @Doc("The etag of what is saved now, and the next call's base_etag; absent when nothing is")
        @Nullable String currentEtag,
    @Doc("A unified diff from what was saved to what this call writes") @Nullable String diff,
    List<Finding> findings,
    @Doc("The cause, and the next step") @Nullable String note) {

  public static final String CONFIRM = "True to act; otherwise a dry run";
  public static final String BASE_ETAG =
      "The etag of the saved version that you read, or the dry run's current_etag";

  /** The outcomes. */
  public enum Status {
    @JsonProperty("dry_run")
    DRY_RUN,
    @JsonProperty("saved")
    SAVED,
    @JsonProperty("deleted")
    DELETED,
    @JsonProperty("unchanged")
    UNCHANGED,
    @JsonProperty("invalid")
    INVALID,
    @JsonProperty("conflict")
    CONFLICT
  }
}
