package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.airflow.AirflowFailure.Reason;
import io.autoair.runtime.airflow.AirflowRequest;
import io.autoair.runtime.airflow.AirflowSession;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One DAG in Airflow, as one caller sees it. */
record RemoteDag(AirflowSession session, String id) {
  static final String PAUSED =
      "The DAG is paused, so none of its tasks will start until set_dag_paused unpauses it.";
  static final String STALE = "Airflow cannot load the DAG's file now; get_dag_status says why.";

  RemoteDag {
    // Airflow reads a tilde as "every DAG".
    if (id.isBlank() || id.equals("~")) {
      throw new Refusal(Refusal.Kind.BAD_INPUT, "dag_id", "it names no DAG", "give one DAG's id");
    }
  }

  AirflowRequest at(Object... below) {
    return AirflowRequest.get(Stream.concat(Stream.of("dags", id), Stream.of(below)).toArray());
  }

  /** The DAG, or with {@code "details"} or {@code "tasks"} that part of it. */
  JsonNode read(Object... below) {
    return session.find(at(below)).orElseThrow(this::unknown);
  }

  Set<String> taskIds() {
    return read("tasks")
        .path("tasks")
        .valueStream()
        .map(task -> task.path("task_id").asText())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  Refusal unknown() {
    return new Refusal(
        Refusal.Kind.NOT_FOUND,
        "dag_id",
        "Airflow has no DAG " + Choices.quote(id),
        "check the id; after a save, call get_dag_status with wait_seconds");
  }

  JsonNode run(String runId) {
    return session
        .find(at("dagRuns", runId))
        .orElseThrow(
            () ->
                new Refusal(
                    Refusal.Kind.NOT_FOUND,
                    "run_id",
                    "Airflow has no run " + Choices.quote(runId) + " of " + Choices.quote(id),
                    "call list_dag_runs for the ids"));
  }

  /** Newest first; in any state when none is given. */
  AirflowSession.Slice runs(int offset, int count, String... states) {
    try {
      return session.list(
          in(at("dagRuns"), states).with("order_by", "-run_after"), "dag_runs", offset, count);
    } catch (AirflowFailure failure) {
      throw failure.reason() == Reason.NOT_FOUND ? unknown() : failure;
    }
  }

  AirflowSession.Slice tasks(String runId, String order, int count, String... states) {
    return session.list(
        in(at("dagRuns", runId, "taskInstances"), states).with("order_by", order),
        "task_instances",
        0,
        count);
  }

  private static AirflowRequest in(AirflowRequest request, String... states) {
    AirflowRequest filtered = request;
    for (String state : states) {
      filtered = filtered.with("state", state);
    }
    return filtered;
  }
}
