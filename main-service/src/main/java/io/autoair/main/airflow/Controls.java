package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.airflow.ActionResult;
import io.autoair.operations.airflow.ActionResult.Status;
import io.autoair.operations.airflow.ClearTasks;
import io.autoair.operations.airflow.CreateBackfill;
import io.autoair.operations.airflow.SetDagPaused;
import io.autoair.operations.dispatch.Choices;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.airflow.AirflowRequest;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.airflow.Pending;
import io.autoair.runtime.authoring.Notes;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pauses, clears and backfills. Each dry run lists what the confirmed call would touch. */
record Controls(RemoteDag dag) {
  private static final int LISTED = 100;
  private static final String CONFIRM =
      "Nothing was changed. To go ahead, call again with confirm=true.";

  ActionResult pause(SetDagPaused.Input input) {
    Pending<AirflowSession.Slice> open =
        Pending.start(() -> dag.runs(0, LISTED, "queued", "running"));
    JsonNode details = dag.read("details");
    String state = input.paused() ? "paused" : "unpaused";
    if (details.path("is_paused").asBoolean() == input.paused()) {
      return nothing(Status.UNCHANGED, "The DAG is " + state + " already.");
    }
    Notes notes = new Notes().add(input.confirm() ? "The DAG is " + state + "." : CONFIRM);
    List<String> runs =
        open.get().items().stream().map(run -> run.path("dag_run_id").asText()).toList();
    if (!runs.isEmpty()) {
      notes.add(
          input.paused()
              ? "While it is paused, the listed runs start no further tasks."
              : "Once it is unpaused, the listed runs go on.");
    }
    if (!input.paused() && details.hasNonNull("next_dagrun_run_after")) {
      notes.add(
          "Its next scheduled run is due at "
              + details.path("next_dagrun_run_after").asText()
              + (details.path("catchup").asBoolean()
                  ? ", and catchup makes a run for every interval since."
                  : "; one that is overdue starts at once."));
    }
    if (input.confirm()) {
      dag.session()
          .call(
              dag.at()
                  .as("PATCH", Json.MAPPER.createObjectNode().put("is_paused", input.paused())));
    }
    return new ActionResult(
        input.confirm() ? Status.SAVED : Status.DRY_RUN,
        null,
        null,
        runs,
        open.get().total(),
        notes.text());
  }

  ActionResult clear(ClearTasks.Input input) {
    boolean onlyFailed = !Boolean.FALSE.equals(input.onlyFailed());
    ObjectNode body =
        Json.MAPPER
            .createObjectNode()
            .put("dry_run", !input.confirm())
            .put("dag_run_id", input.runId())
            .put("only_failed", onlyFailed)
            .put("include_downstream", !Boolean.FALSE.equals(input.downstream()))
            .put("run_on_latest_version", true);
    // Only notes come of this, so its failure must not hide that tasks were cleared.
    Pending<Optional<JsonNode>> about =
        Pending.start(() -> dag.session().find(dag.at(), AirflowFailure.Reason.values()));
    if (input.taskIds() != null) {
      checkTasks(input.taskIds());
      input.taskIds().forEach(body.putArray("task_ids")::add);
    }
    JsonNode cleared =
        dag.session()
            .find(dag.at("clearTaskInstances").as("POST", body))
            .orElseGet(
                () -> {
                  dag.read();
                  return dag.run(input.runId());
                });
    List<String> tasks =
        cleared
            .path("task_instances")
            .valueStream()
            .map(Fields::task)
            .map(Fields::label)
            .sorted()
            .toList();
    if (tasks.isEmpty()) {
      return nothing(
          Status.UNCHANGED,
          onlyFailed
              ? "None of these tasks has failed; only_failed=false clears them anyway."
              : "The run has none of these tasks.");
    }
    return started(
        input.confirm(), input.runId(), tasks, about.get().orElse(MissingNode.getInstance()));
  }

  /** Airflow skips an id that it does not know, and says nothing. */
  private void checkTasks(List<String> taskIds) {
    if (taskIds.isEmpty()) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "task_ids",
          "it is empty",
          "name a task, or leave it out for all");
    }
    Set<String> known = dag.taskIds();
    for (String taskId : taskIds) {
      if (!known.contains(taskId)) {
        throw new Refusal(
            Refusal.Kind.NOT_FOUND,
            "task_ids",
            "the DAG has no task " + Choices.quote(taskId),
            TaskLogs.advice(taskId, known));
      }
    }
  }

  ActionResult backfill(CreateBackfill.Input input, Instant now) {
    Instant from = Inputs.time("from_date", input.fromDate(), LocalTime.MIDNIGHT);
    Instant to = Inputs.time("to_date", input.toDate(), LocalTime.of(23, 59, 59));
    if (from.isAfter(to) || from.isAfter(now)) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "from_date",
          "it is after to_date, or in the future",
          "give an earlier one");
    }
    ObjectNode body =
        Json.MAPPER
            .createObjectNode()
            .put("dag_id", dag.id())
            .put("from_date", from.toString())
            .put("to_date", (to.isAfter(now) ? now : to).toString());
    if (input.reprocess() != null) {
      body.putPOJO("reprocess_behavior", input.reprocess());
    }
    if (input.maxActiveRuns() != null) {
      body.put("max_active_runs", Inputs.atLeast(1, "max_active_runs", input.maxActiveRuns(), 1));
    }
    Pending<JsonNode> plan =
        Pending.start(
            () -> dag.session().call(AirflowRequest.get("backfills", "dry_run").as("POST", body)));
    JsonNode about = dag.read();
    if (about.path("is_stale").asBoolean()) {
      return nothing(Status.INVALID, RemoteDag.STALE);
    }
    if (!about.hasNonNull("timetable_summary")) {
      return nothing(
          Status.INVALID,
          "The DAG has no schedule to backfill; use trigger_dag with a logical_date.");
    }
    try {
      List<String> dates = plan.get().findValuesAsText("logical_date");
      if (dates.isEmpty()) {
        return nothing(
            Status.UNCHANGED,
            "No date in this range needs a run; reprocess repeats those that have one.");
      }
      if (input.confirm()) {
        dag.session().call(AirflowRequest.get("backfills").as("POST", body));
      }
      return started(input.confirm(), null, dates, about);
    } catch (AirflowFailure failure) {
      return switch (failure.reason()) {
        case CONFLICT ->
            nothing(
                Status.CONFLICT,
                "A backfill of this DAG is under way, and Airflow allows one at a time; see list_dag_runs.");
        case REJECTED ->
            nothing(
                Status.INVALID,
                "Airflow refused the backfill. A DAG with depends_on_past needs reprocess set to failed or completed.");
        default -> throw failure;
      };
    }
  }

  private static ActionResult started(
      boolean confirmed, @Nullable String runId, List<String> all, JsonNode about) {
    Notes notes =
        new Notes()
            .add(confirmed ? "Await the result with list_dag_runs and wait_seconds." : CONFIRM)
            .add(
                all.size() > LISTED
                    ? "The first " + LISTED + " of " + all.size() + " are listed."
                    : null)
            .add(about.path("is_stale").asBoolean() ? RemoteDag.STALE : null)
            .add(about.path("is_paused").asBoolean() ? RemoteDag.PAUSED : null);
    return new ActionResult(
        confirmed ? Status.TRIGGERED : Status.DRY_RUN,
        runId,
        null,
        all.subList(0, Math.min(all.size(), LISTED)),
        all.size(),
        notes.text());
  }

  private static ActionResult nothing(Status status, String note) {
    return new ActionResult(status, null, null, List.of(), 0, note);
  }
}
