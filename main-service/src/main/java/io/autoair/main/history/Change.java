package io.autoair.main.history;

import io.autoair.operations.dags.GetDagHistory;
import io.autoair.operations.dags.GetDagHistory.Action;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change of a DAG in one environment.
 *
 * @param id names it, and its {@link VersionFiles}
 * @param digest the hash of its spec, which is the same in every environment
 * @param authors the subjects who saved or proposed it
 */
public record Change(
    String id,
    String environment,
    Action action,
    @Nullable String etag,
    String digest,
    String team,
    List<String> authors,
    @Nullable String author,
    String at,
    @Nullable String message,
    List<String> words,
    List<String> approvedBy) {

  /** What the target holds, when history did not lead there. */
  public static Change outside(
      String id, String environment, @Nullable String etag, String team, String at) {
    return new Change(
        id,
        environment,
        Action.CHANGED_OUTSIDE,
        etag,
        "",
        team,
        List.of(),
        null,
        at,
        null,
        List.of(),
        List.of());
  }

  public GetDagHistory.Item item(@Nullable Integer version, @Nullable String prUrl) {
    return new GetDagHistory.Item(
        version, action, etag, author, at, message, words, approvedBy, prUrl);
  }
}
