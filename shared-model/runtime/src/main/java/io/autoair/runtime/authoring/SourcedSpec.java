package io.autoair.runtime.authoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * A spec, and the saved version that it started from.
 *
 * @param origin null for a spec that the caller sent
 */
public record SourcedSpec(ObjectNode tree, @Nullable Origin origin) {
  /** One version of a saved DAG. */
  public record Origin(String dagId, String etag) {}
}
