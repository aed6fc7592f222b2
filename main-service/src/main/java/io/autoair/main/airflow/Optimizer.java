package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.model.Dag;
import io.autoair.operations.airflow.OptimizeDagParameters;
import io.autoair.runtime.airflow.Pending;
import io.autoair.runtime.authoring.Notes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tunes a DAG from its runs. {@code spec} is the saved one, where the caller may read it. */
record Optimizer(RemoteDag dag, Supplier<Optional<Dag>> spec) {
  private static final int DEFAULT_RUNS = 20;
  private static final int MOST_RUNS = 100;
  private static final int LISTED = 50;

  OptimizeDagParameters.Output suggest(@Nullable Integer wanted) {
    int count =
        Math.min(Inputs.atLeast(History.FEWEST_RUNS, "runs", wanted, DEFAULT_RUNS), MOST_RUNS);
    Pending<JsonNode> about = Pending.start(dag::read);
    Pending<JsonNode> definitions = Pending.start(() -> dag.read("tasks"));
    List<JsonNode> finished = dag.runs(0, count, "success", "failed").items();
    if (finished.size() < History.FEWEST_RUNS) {
      return new OptimizeDagParameters.Output(
          finished.size(),
          List.of(),
          List.of(),
          "Too few runs to judge by: %d finished, and %d are needed. Call again after more."
              .formatted(finished.size(), History.FEWEST_RUNS));
    }
    Pending<Optional<Dag>> reading = Pending.start(spec);
    List<JsonNode> tasks = definitions.get().path("tasks").valueStream().toList();
    History history = History.of(dag, finished, tasks.size());
    Optional<Dag> saved = reading.get();
    Map<String, Double> spans = history.medianSpans();
    Map<String, List<History.Attempt>> attempts = history.byTask();
    List<TaskTuning> tunings =
        tasks.stream()
            .map(
                task ->
                    new TaskTuning(
                        task, attempts.getOrDefault(task.path("task_id").asText(), List.of())))
            .filter(tuning -> saved.map(known -> known.node(tuning.id()) != null).orElse(true))
            .sorted(Comparator.comparing(tuning -> -spans.getOrDefault(tuning.id(), 0.0)))
            .toList();

    // The rarer kinds come first, so that a cut takes only the quickest tasks' timeouts.
    Suggestions suggestions = new Suggestions();
    Concurrency concurrency = new Concurrency(about.get(), history);
    concurrency.tasks(suggestions);
    concurrency.runs(suggestions);
    for (TaskTuning tuning : tunings) {
      tuning.retries(suggestions);
      saved
          .map(known -> known.node(tuning.id()))
          .ifPresent(node -> tuning.sensorMode(node, suggestions));
    }
    tunings.forEach(tuning -> tuning.timeout(suggestions));

    Notes notes =
        new Notes()
            .add(
                suggestions.toList().isEmpty()
                    ? "These runs give no reason to change a setting."
                    : null)
            .add(
                saved.isEmpty()
                    ? "No saved spec was read, so sensor modes were not checked, and the patches need the DAG as a spec."
                    : null);
    return new OptimizeDagParameters.Output(
        history.runs().size(),
        first(suggestions.toList(), "suggestions", notes),
        first(CriticalPath.of(tasks, spans), "tasks of the critical path", notes),
        notes.text());
  }

  private static <T> List<T> first(List<T> all, String what, Notes notes) {
    notes.add(
        all.size() > LISTED
            ? "The first " + LISTED + " of " + all.size() + " " + what + " are listed."
            : null);
    return all.subList(0, Math.min(all.size(), LISTED));
  }
}
