package io.autoair.dagspec.rules.schedule;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.node.TextNode;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.resolving.Zones;
import io.autoair.dagspec.schedule.Timetables;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The {@code schedule}, and the arguments of Airflow's own timetables. */
final class TimetableArguments implements Check {
  static final Rule PERIOD =
      new Rule(
          "schedule-not-positive",
          Severity.ERROR,
          "Airflow refuses a schedule whose period is zero or negative.");
  static final Rule TIMETABLE =
      new Rule(
          "invalid-timetable",
          Severity.ERROR,
          "Airflow fails to load a DAG whose timetable it cannot build from its arguments.");

  @Override
  public void check(Dag dag, Findings findings) {
    Argument schedule = dag.arguments().get("schedule");
    if (schedule == null) {
      return;
    }
    if (schedule.value() instanceof Value.Text text) {
      CronExpressions.checkSchedule(text.value(), dag.zone(), schedule.path(), findings);
    }
    checkPeriod(schedule, findings);
    schedule.walk(
        (value, path) -> {
          if (value instanceof Value.Instance timetable && !Timetables.className(value).isEmpty()) {
            ZoneId zone = Timetables.zone(timetable);
            for (Argument argument : timetable.arguments().values()) {
              switch (argument.name()) {
                case "cron", "crons" -> checkCrons(argument, zone, findings);
                case "delta" -> checkPeriod(argument, findings);
                case "interval" -> checkInterval(argument, findings);
                case "timezone" -> checkZone(argument, findings);
                case "timetable" -> checkNesting(argument, findings);
                default -> {}
              }
            }
          }
        });
  }

  private static void checkCrons(Argument crons, @Nullable ZoneId zone, Findings findings) {
    crons.walk(
        (value, path) -> {
          if (value instanceof Value.Text text) {
            CronExpressions.check(text.value(), zone, path, findings);
          } else if (value instanceof Value.Items list && list.items().isEmpty()) {
            findings.add(
                TIMETABLE.at(path, "the list is empty; give at least one cron expression"));
          }
        });
  }

  private static void checkPeriod(Argument period, Findings findings) {
    if (period.value() instanceof Value.Span span && span.value().compareTo(Duration.ZERO) <= 0) {
      findings.add(
          PERIOD.at(
              period.path(), "the period must be longer than zero; use one such as 30m or 1d"));
    }
  }

  private static void checkInterval(Argument interval, Findings findings) {
    if (interval.value() instanceof Value.Span span && span.value().isNegative()) {
      findings.add(
          PERIOD
              .asWarning()
              .at(interval.path(), "each data interval would end before it starts; drop the sign"));
    }
  }

  /** The name reaches Airflow as it is written, and there letter case counts, except in UTC. */
  private static void checkZone(Argument zone, Findings findings) {
    if (!(zone.value() instanceof Value.Text text) || text.value().equalsIgnoreCase("utc")) {
      return;
    }
    SpecPath path = zone.path();
    Findings unknown = new Findings();
    String name = Zones.read(TextNode.valueOf(text.value()), path, unknown).getId();
    unknown.toList().forEach(findings::add);
    if (unknown.toList().isEmpty() && !name.equals(text.value())) {
      findings.add(
          TIMETABLE.at(
              path,
              "a timetable needs the zone's exact spelling; use " + quote(name),
              PatchOperation.replace(path, name)));
    }
  }

  private static void checkNesting(Argument inner, Findings findings) {
    if (Timetables.className(inner.value()).startsWith("Asset")) {
      findings.add(
          TIMETABLE.at(
              inner.path(),
              "asset timetables cannot be nested; give a timetable of times, and join the assets"
                  + " with $any"));
    }
  }
}
