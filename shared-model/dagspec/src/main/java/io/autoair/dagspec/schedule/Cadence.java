package io.autoair.dagspec.schedule;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The beat of a timetable: a cron expression in a zone, or a fixed period. */
sealed interface Cadence {
  /** Airflow finds no time in the direction asked, and so schedules nothing. */
  final class Exhausted extends Exception {
    private static final long serialVersionUID = 1;
  }

  Instant next(Instant after) throws Exhausted;

  Instant previous(Instant before) throws Exhausted;

  /** This instant if it is on the beat, else the next that is. */
  Instant ceiling(Instant instant) throws Exhausted;

  Instant floor(Instant instant) throws Exhausted;

  /** The start of the latest whole period. */
  Instant latestPeriod(Instant now) throws Exhausted;

  String words();

  record OnClock(Cron cron, ZoneId zone) implements Cadence {
    @Override
    public Instant next(Instant after) throws Exhausted {
      return placed(after, cron.next(LocalDateTime.ofInstant(after, zone)));
    }

    @Override
    public Instant previous(Instant before) throws Exhausted {
      return placed(before, cron.previous(LocalDateTime.ofInstant(before, zone)));
    }

    /** An hourly beat runs on through a clock change; any other keeps to the wall clock. */
    private Instant placed(Instant from, @Nullable LocalDateTime time) throws Exhausted {
      if (time == null) {
        throw new Exhausted();
      }
      return cron.coversEveryHour()
          ? from.plus(Duration.between(LocalDateTime.ofInstant(from, zone), time))
          : time.atZone(zone).withLaterOffsetAtOverlap().toInstant();
    }

    @Override
    public Instant ceiling(Instant instant) throws Exhausted {
      Instant next = next(instant);
      return previous(next).equals(instant) ? instant : next;
    }

    @Override
    public Instant floor(Instant instant) throws Exhausted {
      Instant previous = previous(instant);
      return next(previous).equals(instant) ? instant : previous;
    }

    @Override
    public Instant latestPeriod(Instant now) throws Exhausted {
      Instant start = previous(now);
      Instant end = next(start);
      if (end.isBefore(now)) {
        // Airflow gives up here, as it can just after a clock change of half an hour.
        throw new Exhausted();
      }
      return end.isAfter(now) ? previous(start) : start;
    }

    @Override
    public String words() {
      return CronWords.of(cron) + " (" + zone.getId() + ")";
    }
  }

  record Every(Duration period) implements Cadence {
    @Override
    public Instant next(Instant after) {
      return after.plus(period);
    }

    @Override
    public Instant previous(Instant before) {
      return before.minus(period);
    }

    @Override
    public Instant ceiling(Instant instant) {
      return instant;
    }

    @Override
    public Instant floor(Instant instant) {
      return instant;
    }

    @Override
    public Instant latestPeriod(Instant now) {
      long whole = Duration.between(Instant.EPOCH, now).dividedBy(period);
      return Instant.EPOCH.plus(period.multipliedBy(whole - 1));
    }

    @Override
    public String words() {
      return "every " + spelled(period).replaceFirst("^1 (\\w+)$", "$1");
    }
  }

  /** A positive duration in English. */
  static String spelled(Duration length) {
    long[] amounts = {
      length.toDays(),
      length.toHoursPart(),
      length.toMinutesPart(),
      length.toSecondsPart(),
      length.toNanosPart() / 1000
    };
    String[] units = {"day", "hour", "minute", "second", "microsecond"};
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < amounts.length; i++) {
      if (amounts[i] != 0) {
        parts.add(amounts[i] + " " + units[i] + (amounts[i] == 1 ? "" : "s"));
      }
    }
    return String.join(" ", parts);
  }
}
