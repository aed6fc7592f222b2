package io.autoair.dagspec.changes;

import io.autoair.dagspec.changes.Change.Kind;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.schedule.DataInterval;
import io.autoair.dagspec.schedule.Schedule;
import io.autoair.dagspec.schedule.Window;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The runs that start, or no longer start, because of a change. */
final class RunChanges {
  private static final int MOST_COUNTED = 1000;
  private static final int LONGEST_WORDS = 300;

  private RunChanges() {}

  static void find(@Nullable Dag before, @Nullable Dag after, Instant instant, Tally tally) {
    if (after == null) {
      if (before != null) {
        tally.add(Kind.RUNS_STOP, null, () -> "No more runs start. Airflow keeps the past ones.");
      }
      return;
    }
    Instant now = instant.truncatedTo(ChronoUnit.SECONDS);
    Schedule schedule = new Schedule(after);
    Schedule old = before == null ? null : new Schedule(before);
    if (before != null && old != null && timing(before, old).equals(timing(after, schedule))) {
      return;
    }
    String runs = "Runs " + StringUtils.abbreviate(schedule.words(), LONGEST_WORDS) + ".";
    boolean stops = old != null && !old.isManual() && schedule.isManual();
    tally.add(stops ? Kind.RUNS_STOP : Kind.RUNS_START, null, () -> runs + due(old, schedule, now));
  }

  private static List<Object> timing(Dag dag, Schedule schedule) {
    Window window = schedule.window();
    return List.of(schedule.words(), window, dag.zone(), schedule.isWindowKnown());
  }

  private static String due(@Nullable Schedule old, Schedule schedule, Instant now) {
    if (!schedule.isTimed()) {
      return "";
    }
    if (!schedule.isWindowKnown()) {
      return " Code computes its dates or catchup, so the runs that start at once are not known.";
    }
    int fresh = schedule.due(null, now, MOST_COUNTED + 1);
    DataInterval last = old == null ? null : old.latestDue(now);
    if (last == null) {
      return " Once it is unpaused, " + start(fresh) + " at once.";
    }
    // Airflow goes on from the latest run, so catchup fills no gap before that.
    int following = schedule.due(last, now, MOST_COUNTED + 1);
    return " If its runs are up to date, "
        + start(following)
        + " at once"
        + (fresh == following ? "." : "; if it has never run, " + start(fresh) + ".");
  }

  private static String start(int runs) {
    if (runs <= 1) {
      return runs == 0 ? "no run starts" : "1 run starts";
    }
    return (runs > MOST_COUNTED ? "more than " + MOST_COUNTED : runs) + " runs start";
  }
}
