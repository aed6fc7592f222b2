package io.autoair.dagspec.templates;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** The published templates, as one caller can reach them. */
public interface Library {
  /** What was found for an id and a version. */
  sealed interface Answer {}

  /** A version. Those of a deleted template are kept. */
  record Published(int version, JsonNode definition, boolean deleted) implements Answer {}

  /** {@code reason} names the cause and the fix; {@code nearest} is the id that may be meant. */
  record Absent(String reason, @Nullable String nearest) implements Answer {}

  /** The newest version when none is given. */
  Answer find(String id, @Nullable Integer version);
}
