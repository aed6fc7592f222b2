package io.autoair.dagspec.changes;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One difference, or one consequence of the differences.
 *
 * @param words one sentence of plain text on one line. It holds the author's text, so escape it for
 *     Markdown or HTML
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Change(Kind kind, @JsonProperty("node_id") @Nullable String nodeId, String words) {
  /** In the order in which changes are listed. */
  public enum Kind {
    RUNS_START,
    RUNS_STOP,
    HISTORY_LOST,
    DAG_ADDED,
    DAG_REMOVED,
    SETTING_CHANGED,
    TASK_REMOVED,
    TASK_RENAMED,
    TASK_ADDED,
    ARGUMENT_CHANGED,
    EDGE_REMOVED,
    EDGE_ADDED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
