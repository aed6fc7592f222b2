package io.autoair.dagspec.rules.schedule;

import com.fasterxml.jackson.databind.node.IntNode;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.schedule.Schedule;
import java.math.BigInteger;

/** What a schedule demands of the DAG's other arguments. */
final class RunLimits implements Check {
  static final Rule CONTINUOUS =
      new Rule(
          "continuous-needs-one-run",
          Severity.ERROR,
          "Airflow fails to load a continuous DAG that allows more than one active run.");
  static final Rule START_DATE =
      new Rule(
          "missing-start-date",
          Severity.ERROR,
          "Without a start date Airflow fails to load a DAG that catches up, and never schedules a"
              + " continuous one.");

  @Override
  public void check(Dag dag, Findings findings) {
    Schedule schedule = new Schedule(dag);
    if (schedule.isContinuous()) {
      checkContinuous(dag, schedule, findings);
    }
    if (schedule.window().catchup()
        && !schedule.isManual()
        && dag.value("start_date") instanceof Value.None
        && !dag.defaults().containsKey("start_date")
        && !dag.value("default_args").isUnknown()) {
      findings.add(
          (dag.value("schedule").isUnknown() ? START_DATE.asWarning() : START_DATE)
              .at(
                  SpecPath.ROOT.child("catchup"),
                  "catchup needs a date to catch up from; give the DAG a start_date, or set catchup"
                      + " to false"));
    }
  }

  private static void checkContinuous(Dag dag, Schedule schedule, Findings findings) {
    Value limit = dag.value("max_active_runs");
    if (limit instanceof Value.None
        || (limit instanceof Value.Int runs && runs.value().compareTo(BigInteger.ONE) > 0)) {
      SpecPath path = SpecPath.ROOT.child("max_active_runs");
      findings.add(
          CONTINUOUS.at(
              path,
              "a continuous schedule allows one run at a time; set max_active_runs to 1",
              PatchOperation.add(path, IntNode.valueOf(1))));
    }
    if (schedule.window().earliest() == null && schedule.isWindowKnown()) {
      findings.add(
          START_DATE
              .asWarning()
              .at(
                  SpecPath.ROOT.child("schedule"),
                  "a continuous DAG never starts without a date; give it a start_date"));
    }
  }
}
