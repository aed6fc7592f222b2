package io.autoair.runtime.trust;

import io.autoair.operations.Caller;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what the other service's {@link Introducer} sent. It must not block. */
public interface Recognizer {
  /**
   * A caller whom the other service has admitted, and counted.
   *
   * @param bodyHash the SHA-256 that the body must have, or null for any body
   */
  record Introduced(Caller caller, @Nullable String bodyHash) {}

  /** Empty for a client's own request. Throws a refusal for an introduction that is not good. */
  Optional<Introduced> recognize(Function<String, @Nullable String> headers, Addressed request);
}
