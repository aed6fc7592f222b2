package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.runtime.airflow.Pending;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A DAG's latest finished runs, newest first, with their task instances. */
record History(List<JsonNode> runs, List<List<Attempt>> attempts) {
  static final int FEWEST_RUNS = 5;
  private static final int MOST_ATTEMPTS = 20_000;

  /**
   * The last try of one task instance.
   *
   * @param waited seconds between being ready and being given a slot
   */
  record Attempt(
      String taskId, boolean succeeded, int tries, Instant start, Instant end, double waited) {
    double seconds() {
      return Fields.seconds(start, end);
    }
  }

  /** Reads fewer runs of a large DAG, but never too few to judge by. */
  static History of(RemoteDag dag, List<JsonNode> finished, int tasks) {
    List<JsonNode> runs =
        finished.subList(
            0,
            Math.min(finished.size(), Math.max(FEWEST_RUNS, MOST_ATTEMPTS / Math.max(1, tasks))));
    return new History(
        runs,
        Pending.each(
            runs,
            run ->
                dag
                    .tasks(
                        run.path("dag_run_id").asText(),
                        "id",
                        MOST_ATTEMPTS / FEWEST_RUNS,
                        "success",
                        "failed")
                    .items()
                    .stream()
                    .flatMap(task -> attempt(task).stream())
                    .toList()));
  }

  /** Each task's attempts, newest first. */
  Map<String, List<Attempt>> byTask() {
    return attempts.stream().flatMap(List::stream).collect(Collectors.groupingBy(Attempt::taskId));
  }

  /** For each task, the median time from its first instance's start to its last one's end. */
  Map<String, Double> medianSpans() {
    Map<String, List<Double>> spans = new HashMap<>();
    for (List<Attempt> run : attempts) {
      run.stream()
          .filter(Attempt::succeeded)
          .collect(Collectors.groupingBy(Attempt::taskId))
          .forEach(
              (taskId, instances) ->
                  spans
                      .computeIfAbsent(taskId, first -> new ArrayList<>())
                      .add(
                          Fields.seconds(
                              Collections.min(instances.stream().map(Attempt::start).toList()),
                              Collections.max(instances.stream().map(Attempt::end).toList()))));
    }
    return spans.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> median(entry.getValue())));
  }

  static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static Optional<Attempt> attempt(JsonNode task) {
    return Fields.time(task, "start_date")
        .flatMap(
            start ->
                Fields.time(task, "end_date")
                    .map(
                        end ->
                            new Attempt(
                                task.path("task_id").asText(),
                                Fields.state(task).equals("success"),
                                task.path("try_number").asInt(),
                                start,
                                end,
                                Fields.seconds(task, "scheduled_when", "queued_when")
                                    .orElse(0.0))));
  }
}
