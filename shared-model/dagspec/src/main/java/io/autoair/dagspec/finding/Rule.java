package io.autoair.dagspec.finding;

import java.util.List;

/**
 * One kind of mistake.
 *
 * @param id stable and kebab-case: users match on it
 * @param why what goes wrong in Airflow, in one sentence
 */
public record Rule(String id, Severity severity, String why) {
  /** A finding whose message names the cause and the fix, with a patch if only one is right. */
  public Finding at(SpecPath path, String message, PatchOperation... fix) {
    return new Finding(
        id,
        severity,
        path.toString(),
        null,
        path.nodeId(),
        message,
        fix.length == 0 ? null : List.of(fix));
  }

  /** The same rule, for a case where failure is likely but not certain. */
  public Rule asWarning() {
    return new Rule(id, Severity.WARNING, why);
  }
}
