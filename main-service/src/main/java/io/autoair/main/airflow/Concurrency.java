package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Suggests a higher limit only where work waited while that limit was reached. */
record Concurrency(JsonNode dag, History history) {
  private static final int LONG_WAIT_SECONDS = 30;

  void tasks(Suggestions suggestions) {
    int limit = dag.path("max_active_tasks").asInt(Integer.MAX_VALUE);
    List<Double> waits =
        history.attempts().stream()
            .filter(run -> peak(run) >= limit)
            .map(run -> run.stream().mapToDouble(History.Attempt::waited).max().orElse(0))
            .filter(wait -> wait >= LONG_WAIT_SECONDS)
            .toList();
    if (waits.size() * 2 >= history.runs().size()) {
      suggestions.add(
          null,
          "max_active_tasks",
          2 * limit,
          "In %d of %d runs the limit of %d was reached, and a ready task waited for a median of %s. Check that the systems behind the tasks can take more."
              .formatted(
                  waits.size(),
                  history.runs().size(),
                  limit,
                  Suggestions.words(History.median(waits))));
    }
  }

  void runs(Suggestions suggestions) {
    int limit = dag.path("max_active_runs").asInt(Integer.MAX_VALUE);
    List<Double> waits =
        history.runs().stream()
            .filter(
                run ->
                    Fields.time(run, "run_after")
                        .filter(due -> runningAt(due) >= limit)
                        .isPresent())
            .flatMap(run -> Fields.seconds(run, "run_after", "start_date").stream())
            .filter(wait -> wait >= LONG_WAIT_SECONDS)
            .toList();
    if (waits.size() * 2 >= history.runs().size()) {
      suggestions.add(
          null,
          "max_active_runs",
          limit + 1,
          "%d of %d runs were due while the limit of %d was reached, and waited for a median of %s. Raise it only if runs may overlap."
              .formatted(
                  waits.size(),
                  history.runs().size(),
                  limit,
                  Suggestions.words(History.median(waits))));
    }
  }

  private long runningAt(Instant moment) {
    return history.runs().stream()
        .filter(
            run ->
                Fields.time(run, "start_date").filter(moment::isAfter).isPresent()
                    && Fields.time(run, "end_date").filter(moment::isBefore).isPresent())
        .count();
  }

  private static int peak(List<History.Attempt> run) {
    Map<Instant, Integer> changes = new TreeMap<>();
    for (History.Attempt attempt : run) {
      changes.merge(attempt.start(), 1, Integer::sum);
      changes.merge(attempt.end(), -1, Integer::sum);
    }
    int running = 0;
    int peak = 0;
    for (int change : changes.values()) {
      running += change;
      peak = Math.max(peak, running);
    }
    return peak;
  }
}
