package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.secrets.Scrubber;
import io.autoair.operations.airflow.DiagnoseDagRun;
import io.autoair.operations.airflow.Run;
import io.autoair.operations.airflow.TaskInstance;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.airflow.AirflowFailure.Reason;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.airflow.Pending;
import io.autoair.runtime.authoring.Notes;
import java.util.List;
import java.util.Optional;

/** Explains one run. */
record Diagnosis(RemoteDag dag) {
  private static final int LOG_LINES = 40;
  private static final int LISTED = 20;
  private static final int BLOCKED = 100;

  DiagnoseDagRun.Output of(Optional<String> runId) {
    KnownSecrets secrets = new KnownSecrets(dag.session());
    Notes notes = new Notes();
    Optional<JsonNode> found = runId.map(dag::run).or(() -> latest("failed")).or(() -> latest());
    if (found.isEmpty()) {
      new Standstill(dag, notes).explainNoRuns();
      return new DiagnoseDagRun.Output(null, null, null, null, List.of(), List.of(), notes.text());
    }
    Run run = Fields.run(found.get());
    Pending<AirflowSession.Slice> blocked =
        Pending.start(() -> dag.tasks(run.runId(), "id", BLOCKED, "upstream_failed"));
    AirflowSession.Slice failed = dag.tasks(run.runId(), "end_date", 1 + LISTED, "failed");
    if (failed.items().isEmpty() && !Fields.ended(run.state())) {
      failed = dag.tasks(run.runId(), "end_date", 1 + LISTED, "up_for_retry");
    }
    if (failed.items().isEmpty()) {
      new Standstill(dag, notes).explain(found.get());
      return new DiagnoseDagRun.Output(
          run, null, null, null, List.of(), ids(blocked.get(), notes), notes.text());
    }
    List<TaskInstance> tasks = failed.items().stream().map(Fields::task).toList();
    TaskInstance first = tasks.get(0);
    boolean ran = first.tryNumber() > 0;
    Optional<LogTail> log = ran ? log(run, first, notes) : Optional.empty();
    LogTail tail = log.orElseGet(() -> new LogTail(0));
    notes.add(
        Fields.label(first)
            + (!ran
                ? " was marked as failed before it ran; clear_tasks runs it."
                : first.state().equals("failed")
                    ? " failed first. Fix the cause, wait for get_dag_status to say loaded if you saved, then call clear_tasks."
                    : " failed, and Airflow will retry it."));
    if (failed.total() > tasks.size()) {
      notes.add(
          failed.total() + " task instances failed; the first " + tasks.size() + " are listed.");
    }
    Scrubber scrubber = secrets.scrubber(found.get(), notes);
    String exception = tail.exception(true, scrubber);
    if (log.isPresent() && exception == null) {
      notes.add(
          "Its log has no exception: it may have been killed, as for lack of memory, or marked as failed.");
    }
    return new DiagnoseDagRun.Output(
        run,
        first,
        exception,
        tail.text(scrubber, notes),
        tasks.subList(1, tasks.size()),
        ids(blocked.get(), notes),
        notes.text());
  }

  /** Airflow grants logs apart from runs, and the rest is worth having without one. */
  private Optional<LogTail> log(Run run, TaskInstance task, Notes notes) {
    try {
      return Optional.of(new TaskLogs(dag, run.runId()).read(task, LOG_LINES));
    } catch (AirflowFailure failure) {
      if (failure.reason() != Reason.FORBIDDEN && failure.reason() != Reason.NOT_FOUND) {
        throw failure;
      }
      notes.add("The log could not be read: " + failure.getMessage() + ".");
      return Optional.empty();
    }
  }

  private Optional<JsonNode> latest(String... states) {
    return dag.runs(0, 1, states).items().stream().findFirst();
  }

  private static List<String> ids(AirflowSession.Slice blocked, Notes notes) {
    if (blocked.total() > blocked.items().size()) {
      notes.add(blocked.total() + " task instances are blocked; not all are listed.");
    }
    return blocked.items().stream()
        .map(task -> task.path("task_id").asText())
        .distinct()
        .sorted()
        .toList();
  }
}
