package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.dagspec.secrets.Scrubber;
import io.autoair.operations.Refusal;
import io.autoair.operations.airflow.GetTaskLog;
import io.autoair.operations.airflow.TaskInstance;
import io.autoair.operations.dispatch.Choices;
import io.autoair.runtime.airflow.AirflowRequest;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.airflow.Pending;
import io.autoair.runtime.authoring.Notes;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fetches the log of one try, which must exist: for any other, Airflow dials a worker. */
record TaskLogs(RemoteDag dag, String runId) {
  private static final int DEFAULT_LINES = 100;
  private static final int MOST_LINES = 1_000;
  private static final Set<String> FAILED = Set.of("failed", "up_for_retry");

  GetTaskLog.Output get(GetTaskLog.Input input) {
    int lines = Math.min(Inputs.atLeast(0, "tail", input.tail(), DEFAULT_LINES), MOST_LINES);
    KnownSecrets secrets = new KnownSecrets(dag.session());
    Pending<JsonNode> run = Pending.start(() -> dag.run(runId));
    Notes notes = new Notes();
    // Airflow's own way to say "no index".
    Integer mapIndex = Objects.equals(input.mapIndex(), -1) ? null : input.mapIndex();
    TaskInstance task = find(input.taskId(), mapIndex, run, notes);
    // The number goes up when a try is scheduled, before it has a log.
    int started = task.tryNumber() - (Set.of("scheduled", "queued").contains(task.state()) ? 1 : 0);
    if (started < 1) {
      return new GetTaskLog.Output(
          task, null, "", "The task has not run, so it has no log; diagnose_dag_run says why.");
    }
    int number = input.tryNumber() == null ? started : input.tryNumber();
    if (number < 1 || number > started) {
      throw new Refusal(
          Refusal.Kind.NOT_FOUND,
          "try_number",
          Fields.label(task) + " has no try " + number,
          "use 1 to " + started + ", or leave it out for the latest");
    }
    TaskInstance tried = new TaskInstance(task.taskId(), task.mapIndex(), task.state(), number);
    LogTail tail = read(tried, lines == 0 ? MOST_LINES : lines);
    Scrubber scrubber = secrets.scrubber(run.get(), notes);
    boolean failed = number < task.tryNumber() || FAILED.contains(task.state());
    return new GetTaskLog.Output(
        tried, tail.exception(failed, scrubber), tail.text(scrubber, notes), notes.text());
  }

  LogTail read(TaskInstance task, int lines) {
    AirflowRequest request =
        dag.at("dagRuns", runId, "taskInstances", task.taskId(), "logs", task.tryNumber())
            .with("full_content", true)
            .with("map_index", task.mapIndex());
    return dag.session().client().stream(
        dag.session().credentials(),
        request,
        body -> {
          LogTail tail = new LogTail(lines);
          LogEvents.read(body, tail::add);
          return tail;
        });
  }

  static String advice(String unknownId, Collection<String> taskIds) {
    return Spelling.nearest(unknownId, taskIds)
        .map(nearest -> "did you mean '" + nearest + "'?")
        .orElse("give a task's id with its groups, as in group.task");
  }

  private TaskInstance find(
      String taskId, @Nullable Integer mapIndex, Pending<JsonNode> run, Notes notes) {
    Optional<JsonNode> exact =
        dag.session()
            .find(
                mapIndex == null
                    ? dag.at("dagRuns", runId, "taskInstances", taskId)
                    : dag.at("dagRuns", runId, "taskInstances", taskId, mapIndex));
    if (exact.isPresent()) {
      return Fields.task(exact.get());
    }
    run.get();
    AirflowRequest instances =
        dag.at("dagRuns", runId, "taskInstances")
            .with("task_id", taskId)
            .with("order_by", "map_index");
    AirflowSession.Slice all = dag.session().list(instances, "task_instances", 0, 1);
    if (all.items().isEmpty()) {
      throw new Refusal(
          Refusal.Kind.NOT_FOUND,
          "task_id",
          "the run has no task " + Choices.quote(taskId),
          advice(taskId, dag.taskIds()));
    }
    TaskInstance first = Fields.task(all.items().get(0));
    String indexes = "from 0 to " + (all.total() - 1);
    if (mapIndex != null) {
      throw new Refusal(
          Refusal.Kind.NOT_FOUND,
          "map_index",
          Choices.quote(taskId) + " has no index " + mapIndex,
          first.mapIndex() == null ? "leave it out: the task is not mapped" : "use one " + indexes);
    }
    notes.add("The task is mapped; map_index chooses among its instances, " + indexes + ".");
    return dag
        .session()
        .list(instances.with("state", "failed"), "task_instances", 0, 1)
        .items()
        .stream()
        .findFirst()
        .map(Fields::task)
        .orElse(first);
  }
}
