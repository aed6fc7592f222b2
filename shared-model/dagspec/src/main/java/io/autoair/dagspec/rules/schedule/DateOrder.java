package io.autoair.dagspec.rules.schedule;

import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.schedule.Window;
import org.jspecify.annotations.Nullable;

/** An end date before a start date. A task is bound by the DAG's dates and by its own. */
final class DateOrder implements Check {
  static final Rule RULE =
      new Rule(
          "end-before-start",
          Severity.WARNING,
          "Airflow loads a DAG or task that ends before it starts, and never schedules it.");

  @Override
  public void check(Dag dag, Findings findings) {
    Argument start = Window.startDate(dag);
    Argument end = dag.arguments().get("end_date");
    compare(start, end, findings);
    for (Node node : dag.nodes()) {
      if (node.isTask()) {
        Argument ownStart = node.effective("start_date");
        Argument ownEnd = node.effective("end_date");
        compare(ownStart, ownEnd, findings);
        compare(ownStart, end, findings);
        compare(start, ownEnd, findings);
      }
    }
  }

  private static void compare(@Nullable Argument start, @Nullable Argument end, Findings findings) {
    if (start != null
        && end != null
        && start.value() instanceof Value.Moment from
        && end.value() instanceof Value.Moment until
        && until.value().isBefore(from.value())) {
      findings.add(
          RULE.at(
              end.path(),
              "end_date %s lies before %s, %s, so nothing is scheduled; move it later or remove it"
                  .formatted(
                      until.value().toLocalDateTime(),
                      start.path(),
                      from.value().toLocalDateTime())));
    }
  }
}
