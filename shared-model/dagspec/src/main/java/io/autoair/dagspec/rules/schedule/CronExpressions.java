package io.autoair.dagspec.rules.schedule;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.node.NullNode;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.dagspec.schedule.Cron;
import io.autoair.dagspec.schedule.InvalidCronException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cron expressions that Airflow refuses, or reads otherwise than their author does. */
final class CronExpressions {
  static final Rule INVALID =
      new Rule(
          "invalid-cron",
          Severity.ERROR,
          "Airflow cannot schedule a DAG whose cron expression or preset it cannot read.");
  static final Rule NEVER =
      new Rule(
          "cron-never-matches",
          Severity.WARNING,
          "Airflow loads a DAG whose cron date never comes, and then never schedules it.");
  static final Rule SECONDS =
      new Rule(
          "cron-every-second",
          Severity.WARNING,
          "Airflow reads a sixth cron field as seconds, where Quartz and Spring put them first, so"
              + " a star there starts a run every second.");

  private static final List<String> WITHOUT_CRON = List.of("@once", "@continuous");

  private CronExpressions() {}

  /** Checks the text of {@code schedule}, which may also be a preset with no cron form. */
  static void checkSchedule(String text, ZoneId zone, SpecPath path, Findings findings) {
    if (WITHOUT_CRON.contains(text)) {
      return;
    }
    Optional<String> preset = Spelling.nearest(text, WITHOUT_CRON);
    if (preset.isPresent()) {
      findings.add(
          INVALID.at(
              path,
              quote(text) + " is not a schedule; use '" + preset.get() + "'",
              PatchOperation.replace(path, preset.get())));
    } else if (text.matches("(?i)@?(none|null|manual|never)|\\s*")) {
      findings.add(
          INVALID.at(
              path,
              quote(text) + " is not a schedule; for a DAG that runs only when triggered, use null",
              PatchOperation.replace(path, NullNode.getInstance())));
    } else {
      check(text, zone, path, findings);
    }
  }

  static void check(String text, @Nullable ZoneId zone, SpecPath path, Findings findings) {
    Cron cron;
    try {
      cron = Cron.parse(text);
    } catch (InvalidCronException invalid) {
      String message = quote(text) + " is not a cron expression: " + invalid.getMessage();
      String corrected = invalid.corrected();
      findings.add(
          corrected == null
              ? INVALID.at(path, message)
              : INVALID.at(
                  path,
                  message + "; use " + quote(corrected),
                  PatchOperation.replace(path, corrected)));
      return;
    }
    if (cron.neverComes()) {
      findings.add(
          NEVER.at(
              path,
              quote(text)
                  + " names a date that never comes, so no run is scheduled; choose a day that the"
                  + " month has, or L for its last"));
    } else if (cron.coversEverySecond()) {
      findings.add(
          SECONDS.at(
              path,
              quote(text)
                  + " runs every second of the minutes that it selects, because Airflow reads"
                  + " seconds from the sixth field; write five fields, starting with the minute"));
    } else if (zone != null) {
      ClockChanges.check(cron, zone, path, findings);
    }
  }
}
