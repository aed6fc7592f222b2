package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.airflow.Run;
import io.autoair.operations.airflow.TaskInstance;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads Airflow's JSON. */
final class Fields {
  private Fields() {}

  static @Nullable String text(JsonNode object, String name) {
    return object.hasNonNull(name) ? object.path(name).asText() : null;
  }

  static Optional<Instant> time(JsonNode object, String name) {
    return Optional.ofNullable(text(object, name))
        .map(text -> OffsetDateTime.parse(text).toInstant());
  }

  /** Between two times. Airflow's own {@code duration} is wrong on SQLite. */
  static Optional<Double> seconds(JsonNode object, String from, String to) {
    return time(object, from).flatMap(start -> time(object, to).map(end -> seconds(start, end)));
  }

  static double seconds(Instant start, Instant end) {
    return Duration.between(start, end).toMillis() / 1000.0;
  }

  static String state(JsonNode runOrTask) {
    return runOrTask.path("state").asText("none");
  }

  static boolean ended(String runState) {
    return runState.equals("success") || runState.equals("failed");
  }

  static Run run(JsonNode run) {
    return new Run(
        run.path("dag_run_id").asText(),
        state(run),
        run.path("run_type").asText(),
        text(run, "logical_date"),
        text(run, "start_date"),
        ended(state(run)) ? seconds(run, "start_date", "end_date").orElse(null) : null);
  }

  static TaskInstance task(JsonNode task) {
    int index = task.path("map_index").asInt(-1);
    return new TaskInstance(
        task.path("task_id").asText(),
        index < 0 ? null : index,
        state(task),
        task.path("try_number").asInt());
  }

  static String label(TaskInstance task) {
    return task.taskId() + (task.mapIndex() == null ? "" : "[" + task.mapIndex() + "]");
  }
}
