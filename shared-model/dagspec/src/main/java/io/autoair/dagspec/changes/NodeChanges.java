package io.autoair.dagspec.changes;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.changes.Change.Kind;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The nodes and edges that came, went or changed. */
final class NodeChanges {
  private record Edge(String upstream, String downstream) {}

  private final @Nullable Dag before;
  private final Dag after;
  private final Tally tally;
  private final Map<String, Node> removed = new LinkedHashMap<>();
  private final Map<String, Node> added;
  private final Map<String, String> newIds = new HashMap<>();

  NodeChanges(@Nullable Dag before, Dag after, Tally tally) {
    this.before = before;
    this.after = after;
    this.tally = tally;
    added = new LinkedHashMap<>(after.nodesById());
    if (before != null) {
      removed.putAll(before.nodesById());
      removed.keySet().removeAll(after.nodesById().keySet());
      added.keySet().removeAll(before.nodesById().keySet());
    }
  }

  void find() {
    pairBy(node -> Facts.label(node) + " " + node.localId());
    pairBy(node -> Facts.of(node, unused -> "").fingerprint());
    Set<Edge> oldEdges = Set.of();
    if (before != null) {
      before.nodes().forEach(this::follow);
      oldEdges = edges(before, this::newId);
    }
    for (Node node : added.values()) {
      tally.add(Kind.TASK_ADDED, node.id(), () -> "Adds " + named(node) + ".");
    }
    Set<Edge> newEdges = edges(after, UnaryOperator.identity());
    missing(oldEdges, newEdges, Kind.EDGE_REMOVED, " no longer waits for ");
    missing(newEdges, oldEdges, Kind.EDGE_ADDED, " now waits for ");
  }

  /** A node was renamed if it alone went, and one alone came, with some trait. */
  private void pairBy(Function<Node, String> trait) {
    if (removed.isEmpty() || added.isEmpty()) {
      return;
    }
    Map<String, List<Node>> came = added.values().stream().collect(Collectors.groupingBy(trait));
    Map<String, List<Node>> went = removed.values().stream().collect(Collectors.groupingBy(trait));
    went.forEach(
        (key, old) -> {
          List<Node> fresh = came.getOrDefault(key, List.of());
          if (old.size() == 1 && fresh.size() == 1) {
            newIds.put(old.get(0).id(), fresh.get(0).id());
            removed.remove(old.get(0).id());
            added.remove(fresh.get(0).id());
          }
        });
  }

  private void follow(Node old) {
    Node now = after.node(newId(old.id()));
    if (now == null) {
      tally.add(Kind.TASK_REMOVED, old.id(), () -> "Removes " + named(old) + ".");
      loses(old, " stops running, and new runs no longer show it or its history.");
      return;
    }
    if (!now.id().equals(old.id())) {
      tally.add(
          Kind.TASK_RENAMED,
          now.id(),
          () -> "Renames " + quote(old.id()) + " to " + quote(now.id()) + ".");
      loses(old, " loses its history: to Airflow, " + quote(now.id()) + " is a new task.");
    }
    Facts.of(old, this::newId)
        .compare(Facts.of(now, UnaryOperator.identity()), Kind.ARGUMENT_CHANGED, now.id(), tally);
  }

  private void loses(Node old, String words) {
    if (old.isTask()) {
      tally.add(Kind.HISTORY_LOST, old.id(), () -> quote(old.id()) + words);
    }
  }

  private void missing(Set<Edge> edges, Set<Edge> others, Kind kind, String verb) {
    for (Edge edge : edges) {
      if (!others.contains(edge)) {
        tally.add(
            kind,
            edge.downstream(),
            () -> quote(edge.downstream()) + verb + quote(edge.upstream()) + ".");
      }
    }
  }

  private String newId(String id) {
    return newIds.getOrDefault(id, id);
  }

  private static Set<Edge> edges(Dag dag, UnaryOperator<String> ids) {
    Set<Edge> edges = new LinkedHashSet<>();
    for (Node node : dag.nodes()) {
      for (Node upstream : dag.graph().upstream(node)) {
        edges.add(new Edge(ids.apply(upstream.id()), ids.apply(node.id())));
      }
    }
    return edges;
  }

  private static String named(Node node) {
    return quote(node.id()) + " (" + Facts.label(node) + ")";
  }
}
