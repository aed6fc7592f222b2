package io.autoair.main.approvals;

import io.autoair.main.deploy.Content;
import io.autoair.operations.Json;
import io.autoair.operations.proposals.ListProposals.Action;
import org.jspecify.annotations.Nullable;

/**
 * All that an approval binds.
 *
 * @param position the environment's place in the DAG's history. Carrying a proposal out moves it,
 *     so an approval works once without a step that a crash could skip.
 * @param before the full hash of the live files, of which {@code baseEtag} is the start
 * @param after the same for the files that it writes
 */
public record Terms(
    String dagId,
    String environment,
    Action action,
    int position,
    @Nullable String baseEtag,
    String before,
    String after) {

  public String etag() {
    return prefix(dagId) + Content.of(Json.write(this)).sha256().substring(0, 40);
  }

  /** Starts the etag of each of this DAG's proposals, so that one query finds them. */
  static String prefix(String dagId) {
    return Content.of(dagId).sha256().substring(0, 8);
  }
}
