package io.autoair.dagspec.schedule;

import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When a DAG runs. */
public final class Schedule {
  private static final Instant END_OF_PYTHONS_CALENDAR = Instant.ofEpochSecond(253_402_300_800L);

  private final Value value;
  private final Timetable timetable;
  private final Window window;
  private final boolean windowKnown;

  public Schedule(Dag dag) {
    value = dag.value("schedule");
    timetable = Timetables.of(value, dag.zone());
    window = Window.of(dag);
    windowKnown = !Window.isComputed(dag);
  }

  public Window window() {
    return window;
  }

  public boolean isManual() {
    return timetable.equals(Timetables.MANUAL);
  }

  public boolean isContinuous() {
    return timetable instanceof Timetable.Continuous;
  }

  /** Whether the schedule goes by the clock, and is written out in the spec. */
  public boolean isTimed() {
    return !(timetable instanceof Timetable.Untimed);
  }

  /** Whether the spec gives the dates that bound the runs, and does not leave them to code. */
  public boolean isWindowKnown() {
    return windowKnown;
  }

  /** The schedule in English, to follow the word "Runs". */
  public String words() {
    return timetable.words() + Timetables.alsoOnAssets(value);
  }

  /** The first runs of a DAG that has none yet, is unpaused now and never has to wait. */
  public List<DataInterval> runs(Instant now, int count) {
    return runsAfter(null, now, count, false);
  }

  /** How many runs after {@code last} are due now, counting up to {@code most}. */
  public int due(@Nullable DataInterval last, Instant now, int most) {
    return runsAfter(last, now, most, true).size();
  }

  /** The latest run of a DAG that has kept up with this schedule; null if none is due yet. */
  public @Nullable DataInterval latestDue(Instant now) {
    Instant end = window.latest();
    Instant clock = end != null && end.isBefore(now) ? end : now;
    try {
      DataInterval run = timetable.next(null, new Window(window.earliest(), end, false), clock);
      return run == null || run.end().isAfter(now) ? null : run;
    } catch (Cadence.Exhausted noMoreTimes) {
      return null;
    }
  }

  private List<DataInterval> runsAfter(
      @Nullable DataInterval previous, Instant now, int count, boolean onlyDue) {
    List<DataInterval> runs = new ArrayList<>();
    Instant clock = now;
    DataInterval last = previous;
    try {
      while (windowKnown && runs.size() < count) {
        last = timetable.next(last, window, clock);
        if (last == null
            || (onlyDue && last.end().isAfter(now))
            || !last.end().isBefore(END_OF_PYTHONS_CALENDAR)) {
          break;
        }
        runs.add(last);
        clock = last.end().isAfter(clock) ? last.end() : clock;
      }
      return runs;
    } catch (Cadence.Exhausted noMoreTimes) {
      return runs;
    }
  }
}
