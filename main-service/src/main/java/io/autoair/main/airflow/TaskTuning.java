package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one task's past says of its settings.
 *
 * @param task as Airflow has it now
 * @param attempts newest first
 */
record TaskTuning(JsonNode task, List<History.Attempt> attempts) {
  private static final int SHORTEST_TIMEOUT_MINUTES = 5;
  private static final int HEADROOM = 3;
  private static final double CLOSE_TO_TIMEOUT = 0.8;
  private static final int MOST_RETRIES = 5;
  private static final int LONG_WAIT_SECONDS = 300;

  String id() {
    return task.path("task_id").asText();
  }

  void retries(Suggestions suggestions) {
    int retries = task.path("retries").asInt();
    long onLastTry =
        attempts.stream()
            .filter(each -> each.succeeded() && each.tries() > Math.max(1, retries))
            .count();
    // One block of failures is a fault that came, or was fixed. Retries help when they come and go.
    long recoveries =
        IntStream.range(1, attempts.size())
            .filter(at -> !attempts.get(at).succeeded() && attempts.get(at - 1).succeeded())
            .count();
    long failures = attempts.stream().filter(each -> !each.succeeded()).count();
    if (retries < MOST_RETRIES && onLastTry + recoveries >= 2 && failures * 2 <= attempts.size()) {
      suggestions.add(
          id(),
          "retries",
          Math.max(2, retries + 1),
          "With retries=%d, %d of %d instances failed between successes, and %d succeeded only on the last try or after a clear. Retry only a task that is safe to repeat."
              .formatted(retries, failures, attempts.size(), onLastTry));
    }
  }

  /** Airflow's API does not show a sensor's mode, so it comes from the spec. */
  void sensorMode(Node node, Suggestions suggestions) {
    Argument deferrable = node.effective("deferrable");
    boolean pokes =
        node.type() != null
            && node.type().isA("BaseSensorOperator")
            && (node.effective("mode") == null || "poke".equals(node.effectiveText("mode")))
            && (deferrable == null || deferrable.value().equals(new Value.Bool(false)));
    List<Double> waits = attempts.stream().map(History.Attempt::seconds).toList();
    if (pokes
        && waits.size() >= History.FEWEST_RUNS
        && History.median(waits) >= LONG_WAIT_SECONDS) {
      suggestions.add(
          id(),
          "mode",
          "reschedule",
          "It held a worker slot for a median of %s in %d instances; rescheduling frees the slot between pokes."
              .formatted(Suggestions.words(History.median(waits)), waits.size()));
    }
  }

  void timeout(Suggestions suggestions) {
    List<Double> times =
        attempts.stream().filter(History.Attempt::succeeded).map(History.Attempt::seconds).toList();
    // A sensor has a timeout of its own, and an empty task never reaches a worker.
    if (times.size() < History.FEWEST_RUNS
        || task.path("operator_name").asText().matches("(?i).*sensor.*|EmptyOperator")) {
      return;
    }
    double longest = Collections.max(times);
    JsonNode given = task.path("execution_timeout");
    double timeout = given.path("days").asDouble() * 86_400 + given.path("seconds").asDouble();
    if (timeout == 0 || longest >= CLOSE_TO_TIMEOUT * timeout) {
      long minutes = Math.max(SHORTEST_TIMEOUT_MINUTES, (long) Math.ceil(HEADROOM * longest / 60));
      suggestions.add(
          id(),
          "execution_timeout",
          minutes + "m",
          "%d successes took a median of %s and at most %s; %s."
              .formatted(
                  times.size(),
                  Suggestions.words(History.median(times)),
                  Suggestions.words(longest),
                  timeout == 0
                      ? "with no timeout, a hung try never ends"
                      : "that is close to its timeout of " + Suggestions.words(timeout)));
    }
  }
}
