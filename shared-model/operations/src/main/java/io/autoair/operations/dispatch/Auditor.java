package io.autoair.operations.dispatch;

import io.autoair.operations.Caller;
import io.autoair.operations.Refusal;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Hears of the calls that belong in the audit log. It runs on the caller's thread. */
public interface Auditor {
  /**
   * Must not throw: the call has ended, and its caller must hear how.
   *
   * @param facts the arguments and results that say what was touched; never a spec, code or data
   * @param refusal null when the call gave a result
   */
  void record(
      Caller caller, String operation, SortedMap<String, String> facts, @Nullable Refusal refusal);
}
