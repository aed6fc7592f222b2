package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.airflow.OptimizeDagParameters;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The chain of tasks whose usual times add up to the most. */
final class CriticalPath {
  private record Chain(OptimizeDagParameters.Step last, double seconds, @Nullable Chain before) {}

  private CriticalPath() {}

  static List<OptimizeDagParameters.Step> of(List<JsonNode> tasks, Map<String, Double> seconds) {
    Map<String, List<String>> downstream = new TreeMap<>();
    Map<String, Integer> unvisitedUpstream = new HashMap<>();
    for (JsonNode task : tasks) {
      List<String> next =
          task.path("downstream_task_ids").valueStream().map(JsonNode::asText).sorted().toList();
      downstream.put(task.path("task_id").asText(), next);
      next.forEach(id -> unvisitedUpstream.merge(id, 1, Integer::sum));
    }
    Deque<String> ready = new ArrayDeque<>(downstream.keySet());
    ready.removeIf(unvisitedUpstream::containsKey);
    Map<String, Chain> slowestBefore = new HashMap<>();
    Chain slowest = null;
    while (!ready.isEmpty()) {
      String id = ready.remove();
      Chain before = slowestBefore.get(id);
      double own = seconds.getOrDefault(id, 0.0);
      Chain chain =
          new Chain(
              new OptimizeDagParameters.Step(id, own),
              own + (before == null ? 0 : before.seconds()),
              before);
      slowest = slowest == null ? chain : slower(slowest, chain);
      for (String next : downstream.getOrDefault(id, List.of())) {
        slowestBefore.merge(next, chain, CriticalPath::slower);
        if (unvisitedUpstream.merge(next, -1, Integer::sum) == 0) {
          ready.add(next);
        }
      }
    }
    Deque<OptimizeDagParameters.Step> path = new ArrayDeque<>();
    for (Chain link = slowest; link != null; link = link.before()) {
      path.addFirst(link.last());
    }
    return List.copyOf(path);
  }

  private static Chain slower(Chain one, Chain other) {
    return other.seconds() >= one.seconds() ? other : one;
  }
}
