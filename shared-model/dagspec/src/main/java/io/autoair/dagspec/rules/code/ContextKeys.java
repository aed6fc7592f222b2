package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.catalog.Removal;
import io.autoair.dagspec.catalog.Removals;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.python.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which keys the context has, and where it lacks them. */
final class ContextKeys {
  static final Rule REMOVED =
      new Rule(
          "removed-context-key",
          Severity.ERROR,
          "Airflow 3 took the key out of the context that functions get.");
  static final Rule UNKNOWN =
      new Rule(
          "unknown-context-key",
          Severity.ERROR,
          "The context that the function gets has no such key.");
  static final Rule UNDATED =
      new Rule(
          "context-without-date",
          Severity.WARNING,
          "A run that an asset starts has no logical date, so its context lacks every key that is made from one.");

  private static final Table ABSENT = new Table("absent-context.tsv");

  private ContextKeys() {}

  /** Why a key that code may expect is not there, and what to do; null for any other key. */
  static @Nullable String absence(String key, @Nullable TaskFunction task) {
    Removal removal = Removals.contextKey(key);
    if (removal != null) {
      return "Airflow 3 removed it from the context: " + removal.advice();
    }
    List<String> row = task == null ? null : ABSENT.row(key);
    if (row != null && row.get(0).equals("task")) {
      return "Airflow 3 does not pass it to tasks: " + row.get(1);
    }
    return row != null && task != null && task.calling().isolated() && row.get(0).equals("isolated")
        ? "Airflow does not send it to another interpreter: " + row.get(1)
        : null;
  }

  /** Warns of a key that needs a logical date, in a DAG that assets start. */
  static void checkDated(CodeSnippet snippet, Syntax place, String key) {
    Value schedule = snippet.dag().value("schedule");
    Value first =
        schedule instanceof Value.Items list && !list.items().isEmpty()
            ? list.items().get(0)
            : schedule;
    List<String> row =
        first instanceof Value.Asset || first instanceof Value.AssetCondition
            ? ABSENT.row(key)
            : null;
    if (row != null && row.get(0).equals("undated")) {
      snippet.report(
          UNDATED, place, "a run that an asset starts has no '" + key + "'; " + row.get(1));
    }
  }
}
