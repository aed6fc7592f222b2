package io.autoair.operations.dispatch;

import io.autoair.operations.Refusal;
import org.jspecify.annotations.Nullable;

/** Hears how each call ended. */
public interface Observer {
  /**
   * Runs on the caller's thread.
   *
   * @param operation a name or a resource's address as the table has it, never a caller's text
   * @param refusal null when the call gave a result
   */
  void called(String operation, Refusal.@Nullable Kind refusal, long nanos);
}
