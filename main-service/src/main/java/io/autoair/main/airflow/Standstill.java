package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.airflow.TaskInstance;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.airflow.AirflowRequest;
import io.autoair.runtime.authoring.Notes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why a DAG or a run in which no task has failed is where it is. */
record Standstill(RemoteDag dag, Notes notes) {
  private static final int LOOKED_AT = 100;
  private static final int NAMED = 5;

  void explainNoRuns() {
    notes.add("The DAG has no runs.");
    JsonNode about = dag.read();
    if (!heldUp(about)) {
      notes.add(
          about.hasNonNull("next_dagrun_run_after")
              ? "Its first is due at " + about.path("next_dagrun_run_after").asText() + "."
              : "None is scheduled; trigger_dag starts one.");
    }
  }

  void explain(JsonNode run) {
    String runId = run.path("dag_run_id").asText();
    switch (Fields.state(run)) {
      case "success" ->
          notes.add(
              dag.tasks(runId, "id", 1).total() == 0
                  ? "The run succeeded with no tasks: its logical date is outside the DAG's start_date and end_date."
                  : "The run succeeded.");
      case "failed" ->
          notes.add(
              "The run failed though no task did: it passed its dagrun_timeout, was marked as failed, or its tasks could never start. clear_tasks with only_failed=false runs it again.");
      default -> unfinished(run, runId);
    }
  }

  private void unfinished(JsonNode run, String runId) {
    JsonNode about = dag.read();
    if (heldUp(about)) {
      return;
    }
    Optional<Instant> due =
        Stream.of("run_after", "logical_date")
            .flatMap(field -> Fields.time(run, field).stream())
            .filter(Instant.now()::isBefore)
            .findFirst();
    if (due.isPresent()) {
      notes.add("The run's date is in the future, so its tasks wait until " + due.get() + ".");
    } else if (Fields.state(run).equals("queued")) {
      int running = dag.runs(0, 1, "running").total();
      notes.add(
          running >= about.path("max_active_runs").asInt(Integer.MAX_VALUE)
              ? "The run is queued behind "
                  + running
                  + " running, which is the DAG's max_active_runs."
              : "The run is queued, and nothing holds it up; wait for it with list_dag_runs.");
    } else {
      tasks(runId);
    }
  }

  /** Whether something stops every run of the DAG. */
  private boolean heldUp(JsonNode about) {
    boolean stale = about.path("is_stale").asBoolean();
    boolean paused = about.path("is_paused").asBoolean();
    boolean down =
        dag.session()
            .find(AirflowRequest.get("monitor", "health"))
            .filter(health -> health.at("/scheduler/status").asText().equals("unhealthy"))
            .isPresent();
    notes
        .add(stale ? RemoteDag.STALE : null)
        .add(paused ? RemoteDag.PAUSED : null)
        .add(down ? "Airflow's scheduler is not running; ask its administrator." : null);
    return stale || paused || down;
  }

  private void tasks(String runId) {
    List<JsonNode> open =
        dag.tasks(
                runId,
                "state",
                LOOKED_AT,
                "scheduled",
                "queued",
                "running",
                "deferred",
                "up_for_reschedule")
            .items();
    notes.add("No task has failed.");
    open.stream()
        .limit(NAMED)
        .map(Fields::task)
        .forEach(task -> notes.add(Fields.label(task) + " is " + task.state() + "."));
    open.stream()
        .filter(task -> Fields.state(task).equals("scheduled"))
        .map(task -> task.path("pool").asText())
        .distinct()
        .limit(NAMED)
        .forEach(this::pool);
    if (open.isEmpty()) {
      dag.tasks(runId, "id", NAMED, "none").items().stream()
          .map(Fields::task)
          .forEach(task -> dependencies(runId, task));
    }
  }

  private void pool(String name) {
    try {
      Optional<JsonNode> pool =
          Inventory.POOLS.list(dag.session(), name, 0, LOOKED_AT).items().stream()
              .filter(each -> Inventory.POOLS.name(each).equals(name))
              .findFirst();
      if (pool.isEmpty()) {
        notes.add(
            "The pool '"
                + name
                + "' does not exist, so its tasks never start; create it, or change the task's pool.");
      } else if (pool.get().path("open_slots").asText().equals("0")) {
        notes.add("The pool '" + name + "' has no free slot.");
      }
    } catch (AirflowFailure failure) {
      notes.add("The pool '" + name + "' could not be checked: " + failure.getMessage() + ".");
    }
  }

  /** By name alone: Airflow's reasons quote other task instances at length. */
  private void dependencies(String runId, TaskInstance task) {
    List<String> unmet =
        dag
            .session()
            .find(
                dag.at("dagRuns", runId, "taskInstances", task.taskId(), "dependencies")
                    .with("map_index", task.mapIndex()))
            .map(answer -> answer.findValuesAsText("name"))
            .orElse(List.of())
            .stream()
            .filter(name -> !name.equals("Task Instance State"))
            .distinct()
            .toList();
    if (!unmet.isEmpty()) {
      notes.add(Fields.label(task) + " waits on: " + String.join(", ", unmet) + ".");
    }
  }
}
