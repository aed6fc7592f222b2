package io.autoair.dagspec.rules.schedule;

import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.schedule.Cron;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Map;
import java.util.TreeMap;

/** A cron time that a zone's clock skips or repeats. */
final class ClockChanges {
  static final Rule RULE =
      new Rule(
          "schedule-in-clock-change",
          Severity.WARNING,
          "A local time that a clock change skips or repeats moves that night's run, which then"
              + " seems to be missing.");

  /** A fixed start, so that a spec's findings do not depend on the day it is checked. */
  private static final Instant FROM = Instant.ofEpochSecond(1_798_761_600); // 1 January 2027

  /** Two a year, until the dates on which they fall come round again. */
  private static final int CHANGES_SEARCHED = 56;

  private ClockChanges() {}

  static void check(Cron cron, ZoneId zone, SpecPath path, Findings findings) {
    if (cron.coversEveryHour() || cron.isRandom()) {
      // Airflow carries an hourly beat through the change.
      return;
    }
    Map<Boolean, String> effects = new TreeMap<>();
    ZoneOffsetTransition change = zone.getRules().nextTransition(FROM);
    for (int i = 0; i < CHANGES_SEARCHED && change != null && effects.size() < 2; i++) {
      LocalDateTime before = change.getDateTimeBefore();
      LocalDateTime after = change.getDateTimeAfter();
      LocalDateTime start = change.isGap() ? before : after;
      LocalDateTime end = change.isGap() ? after : before;
      LocalDateTime hit =
          cron.mayFallBetween(start.toLocalTime(), end.toLocalTime())
              ? cron.next(start.minusSeconds(1))
              : null;
      if (hit != null && hit.isBefore(end)) {
        effects.putIfAbsent(change.isOverlap(), effect(hit, change));
      }
      change = zone.getRules().nextTransition(change.getInstant());
    }
    if (!effects.isEmpty()) {
      findings.add(
          RULE.at(
              path,
              "in %s, %s; choose a time outside that hour, or schedule in UTC"
                  .formatted(zone.getId(), String.join(", and ", effects.values()))));
    }
  }

  private static String effect(LocalDateTime hit, ZoneOffsetTransition change) {
    return change.isGap()
        ? "%s is missing on the night that the clocks go forward (Airflow runs at %s instead)"
            .formatted(hit.toLocalTime(), hit.plus(change.getDuration()).toLocalTime())
        : "%s occurs twice on the night that the clocks go back (Airflow runs only at the second)"
            .formatted(hit.toLocalTime());
  }
}
