package io.autoair.dagspec.schedule;

import io.autoair.dagspec.schedule.Cadence.Exhausted;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Airflow's timetables, by how they choose a run. */
sealed interface Timetable {
  /** The run that follows {@code last}, or the first. */
  @Nullable DataInterval next(@Nullable DataInterval last, Window window, Instant now)
      throws Exhausted;

  String words();

  private static Instant later(Instant one, @Nullable Instant other) {
    return other != null && other.isAfter(one) ? other : one;
  }

  private static Instant earliestOr(Window window, Instant otherwise) {
    Instant earliest = window.earliest();
    return earliest == null ? otherwise : earliest;
  }

  /** One whose runs no clock foretells. */
  record Untimed(String words) implements Timetable {
    @Override
    public @Nullable DataInterval next(@Nullable DataInterval last, Window window, Instant now) {
      return null;
    }
  }

  record Once() implements Timetable {
    @Override
    public @Nullable DataInterval next(@Nullable DataInterval last, Window window, Instant now) {
      Instant at = earliestOr(window, now);
      return last != null || window.endsBefore(at) ? null : new DataInterval(at, at);
    }

    @Override
    public String words() {
      return "once";
    }
  }

  /** Only the first run is known: each later one starts when the one before it ends. */
  record Continuous() implements Timetable {
    @Override
    public @Nullable DataInterval next(@Nullable DataInterval last, Window window, Instant now) {
      Instant start = window.earliest();
      return last != null || start == null || window.endsBefore(later(now, start))
          ? null
          : new DataInterval(start, later(now, start));
    }

    @Override
    public String words() {
      return "continuously: each run starts when the one before it ends";
    }
  }

  record Events(List<Instant> dates) implements Timetable {
    @Override
    public @Nullable DataInterval next(@Nullable DataInterval last, Window window, Instant now) {
      Instant from = earliestOr(window, Instant.MIN);
      for (Instant date : dates) {
        if (!date.isBefore(from)
            && (window.catchup() || !date.isBefore(now))
            && (last == null || date.isAfter(last.end()))) {
          return window.endsBefore(date) ? null : new DataInterval(date, date);
        }
      }
      return null;
    }

    @Override
    public String words() {
      return "on " + dates.size() + (dates.size() == 1 ? " listed date" : " listed dates");
    }
  }

  /** Each run covers the time from one beat to the next, and starts when that is over. */
  record Periods(Cadence cadence) implements Timetable {
    @Override
    public @Nullable DataInterval next(@Nullable DataInterval last, Window window, Instant now)
        throws Exhausted {
      Instant earliest = window.earliest();
      Instant start = earliest == null ? null : cadence.ceiling(earliest);
      if (!window.catchup()) {
        start = later(cadence.latestPeriod(now), start);
      }
      if (last != null) {
        start = later(cadence.floor(last.end()), start);
      }
      return start == null || window.endsBefore(start)
          ? null
          : new DataInterval(start, cadence.next(start));
    }

    @Override
    public String words() {
      return cadence.words() + ", each run covering the time since the one before";
    }
  }

  /**
   * A run starts on each beat of any of the cadences.
   *
   * @param covers the length of the data interval, which ends on the beat
   * @param grace for a DAG with no start date, how long ago a beat may be and still run; null for a
   *     tenth of the period, and at least five minutes
   */
  record Triggers(List<Cadence> cadences, Duration covers, @Nullable Duration grace)
      implements Timetable {
    @Override
    public @Nullable DataInterval next(@Nullable DataInterval last, Window window, Instant now)
        throws Exhausted {
      // Without catchup, the latest of the runs that are due wins over the earliest.
      Comparator<Instant> order =
          (one, other) ->
              window.catchup() || later(one, other).minus(covers).isAfter(now)
                  ? one.compareTo(other)
                  : other.compareTo(one);
      Instant best = null;
      for (Cadence cadence : cadences) {
        Instant beat = beat(cadence, last, window, now);
        if (!window.endsBefore(beat) && (best == null || order.compare(beat, best) < 0)) {
          best = beat;
        }
      }
      return best == null ? null : new DataInterval(best.minus(covers), best);
    }

    private Instant beat(Cadence cadence, @Nullable DataInterval last, Window window, Instant now)
        throws Exhausted {
      Instant earliest = window.earliest();
      Instant beat;
      if (last != null) {
        beat = cadence.next(last.end());
      } else {
        beat = earliest == null ? first(cadence, now) : cadence.ceiling(earliest);
      }
      return window.catchup()
          ? beat
          : later(
              later(beat, cadence.floor(now)), earliest == null ? null : cadence.ceiling(earliest));
    }

    private Instant first(Cadence cadence, Instant now) throws Exhausted {
      Instant past = cadence.floor(now);
      Instant coming = cadence.ceiling(now);
      Duration age = Duration.between(past, now);
      boolean recent =
          grace == null
              ? age.compareTo(Duration.ofMinutes(5)) <= 0
                  || age.multipliedBy(10).compareTo(Duration.between(past, coming)) <= 0
              : age.compareTo(grace) <= 0;
      return recent ? past : coming;
    }

    @Override
    public String words() {
      return cadences.stream().map(Cadence::words).collect(Collectors.joining("; and "))
          + (covers.isZero() || covers.isNegative()
              ? ""
              : ", each run covering the " + Cadence.spelled(covers) + " before it");
    }
  }
}
