package io.autoair.dagspec.preview;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.schedule.DataInterval;
import io.autoair.dagspec.schedule.Schedule;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * What a DAG will do, in a size that a model can read.
 *
 * @param schedule the schedule in words
 * @param nextRuns the first runs, if the DAG has none yet and is unpaused now
 * @param notes what may surprise, and what was left out
 */
public record Preview(
    String schedule,
    String timezone,
    @JsonProperty("next_runs") List<Run> nextRuns,
    String mermaid,
    List<String> notes) {
  public static final int MAX_RUNS = 25;

  private static final int MOST_MISSED_RUNS_COUNTED = 1000;
  private static final int LONGEST_WORDS = 1000;

  /** One scheduled run. Times are ISO 8601, in the DAG's zone. */
  public record Run(
      @JsonProperty("run_after") String runAfter,
      @JsonProperty("logical_date") String logicalDate,
      @JsonProperty("data_interval_start") String dataIntervalStart,
      @JsonProperty("data_interval_end") String dataIntervalEnd) {

    static Run of(DataInterval interval, ZoneId zone) {
      String start = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(interval.start().atZone(zone));
      String end = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(interval.end().atZone(zone));
      return new Run(end, start, start, end);
    }
  }

  /** Lists this many runs, and at most {@link #MAX_RUNS}. */
  public static Preview of(Dag dag, Instant now, int runs) {
    Instant second = now.truncatedTo(ChronoUnit.SECONDS);
    Schedule schedule = new Schedule(dag);
    List<DataInterval> coming =
        schedule.runs(
            second, schedule.window().catchup() ? MOST_MISSED_RUNS_COUNTED + 1 : MAX_RUNS + 1);
    List<String> notes = schedule.isTimed() ? notes(schedule, coming, second) : new ArrayList<>();
    if (runs > MAX_RUNS && coming.size() > MAX_RUNS) {
      notes.add("Only the first " + MAX_RUNS + " runs are listed.");
    }
    Flowchart chart = new Flowchart(dag);
    if (chart.omitted() > 0) {
      notes.add(
          "The graph is cut to keep it short: it leaves out the last %s of %s nodes."
              .formatted(chart.omitted(), dag.nodes().size()));
    }
    return new Preview(
        StringUtils.abbreviate("Runs " + schedule.words() + ".", LONGEST_WORDS),
        dag.zone().getId(),
        coming.stream()
            .limit(Math.max(0, Math.min(runs, MAX_RUNS)))
            .map(interval -> Run.of(interval, dag.zone()))
            .toList(),
        chart.mermaid(),
        notes);
  }

  private static List<String> notes(Schedule schedule, List<DataInterval> coming, Instant now) {
    List<String> notes = new ArrayList<>();
    if (coming.isEmpty()) {
      notes.add(
          schedule.isWindowKnown()
              ? "No run will be scheduled; check start_date, end_date and the schedule."
              : "No runs are listed, because code computes start_date, end_date or catchup.");
      return notes;
    }
    long due = coming.stream().filter(run -> !run.end().isAfter(now)).count();
    if (due == 1) {
      notes.add("The first run is already due, and starts as soon as the DAG is unpaused.");
    } else if (due > 1) {
      notes.add(
          (due > MOST_MISSED_RUNS_COUNTED ? "More than " + MOST_MISSED_RUNS_COUNTED : due)
              + " runs are already due, and start as soon as the DAG is unpaused."
              + (schedule.window().catchup() ? " Set catchup to false to skip missed runs." : ""));
    }
    if (coming.get(0).start().equals(coming.get(0).end())) {
      notes.add(
          "Each data interval is empty: it starts where it ends. For runs that cover a period,"
              + " use CronDataIntervalTimetable or DeltaDataIntervalTimetable.");
    }
    return notes;
  }
}
