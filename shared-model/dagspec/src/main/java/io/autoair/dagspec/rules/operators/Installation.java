package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Argument;
import java.util.List;

/** What a task asks of the installation that runs it, of which a spec can show only part. */
final class Installation {
  private static final Rule RULE =
      new Rule(
          "needs-installation",
          Severity.WARNING,
          "The DAG loads only where Airflow is set up for this argument.");
  private static final String DEFAULT_EXECUTOR = "LocalExecutor";

  private Installation() {}

  static void resources(Call call, Argument resources, List<String> known) {
    for (Argument entry : resources.entries().values()) {
      Double amount = Literals.number(entry);
      if (!known.contains(entry.name())) {
        call.refuse(
            entry.path(),
            quote(entry.name())
                + " is not a resource; use "
                + String.join(", ", known)
                + ", or executor_config for a pod's requests");
      } else if (amount == null ? !entry.value().isUnknown() : amount < 0) {
        call.refuse(
            entry.path(), quote(entry.name()) + " is an amount; give a number of 0 or more");
      }
    }
  }

  static void executor(Call call, Argument argument, List<String> none) {
    String name = Literals.text(argument);
    if (name != null && !name.isEmpty() && !name.endsWith(DEFAULT_EXECUTOR)) {
      call.findings()
          .add(
              RULE.at(
                  argument.path(),
                  "the DAG loads only if Airflow's [core] executor setting lists "
                      + quote(name)
                      + "; check that it does, or remove executor"));
    }
  }

  static void weightStrategy(Call call, Argument argument, List<String> none) {
    String path = Literals.text(argument);
    if (path != null && path.contains(".")) {
      call.findings()
          .add(
              RULE.at(
                  argument.path(),
                  "the DAG loads only if a plugin lists this class in priority_weight_strategies; check that one does, or use downstream, upstream or absolute"));
    }
  }

  /** With both flags, the constructor looks up its connection. */
  static void connectsWhen(Call call, Argument argument, List<String> other) {
    if (call.isSet(argument.name()) && call.isSet(other.get(0))) {
      call.findings()
          .add(
              RULE.at(
                  argument.path(),
                  "with "
                      + quote(argument.name())
                      + " every parse reads the connection, and fails without it; remove it",
                  PatchOperation.remove(argument.path())));
    }
  }

  static void readsFileUnless(Call call, Argument argument, List<String> other) {
    if (call.get(other.get(0)) == null) {
      call.findings()
          .add(
              RULE.at(
                  argument.path(),
                  "the DAG loads only where the file in "
                      + quote(argument.name())
                      + " exists; give its text as "
                      + quote(other.get(0))));
    }
  }
}
