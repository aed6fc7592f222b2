package io.autoair.main.airflow;

import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.operations.Json;
import io.autoair.operations.airflow.OptimizeDagParameters;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects suggestions, each with its patch. */
final class Suggestions {
  private final List<OptimizeDagParameters.Suggestion> all = new ArrayList<>();

  /** {@code taskId} is null for a parameter of the DAG. */
  void add(@Nullable String taskId, String parameter, Object value, String evidence) {
    SpecPath owner = taskId == null ? SpecPath.ROOT : SpecPath.node(taskId).child("args");
    all.add(
        new OptimizeDagParameters.Suggestion(
            taskId,
            parameter,
            evidence,
            List.of(PatchOperation.add(owner.child(parameter), Json.MAPPER.valueToTree(value)))));
  }

  List<OptimizeDagParameters.Suggestion> toList() {
    return List.copyOf(all);
  }

  static String words(double seconds) {
    return seconds < 120 ? Math.round(seconds) + " s" : Math.round(seconds / 60) + " min";
  }
}
