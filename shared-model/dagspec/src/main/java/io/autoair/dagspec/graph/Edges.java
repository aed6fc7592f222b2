package io.autoair.dagspec.graph;

import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.TaskGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The edges between tasks so far, each once. */
final class Edges {
  private final List<List<Node>> upstream;
  private final List<List<Node>> downstream;
  private final Set<Long> known = new HashSet<>();

  Edges(int nodes) {
    upstream = new ArrayList<>(Collections.nCopies(nodes, List.of()));
    downstream = new ArrayList<>(Collections.nCopies(nodes, List.of()));
  }

  void add(Node from, Node to) {
    if (known.add((long) from.index() * upstream.size() + to.index())) {
      append(upstream, to, from);
      append(downstream, from, to);
    }
  }

  int count() {
    return known.size();
  }

  List<Node> upstream(Node task) {
    return upstream.get(task.index());
  }

  List<Node> downstream(Node task) {
    return downstream.get(task.index());
  }

  TaskGraph graph(List<TaskGraph.Dependency> statements) {
    return new TaskGraph(upstream, downstream, statements);
  }

  private static void append(List<List<Node>> lists, Node owner, Node neighbour) {
    if (lists.get(owner.index()).isEmpty()) {
      lists.set(owner.index(), new ArrayList<>(2));
    }
    lists.get(owner.index()).add(neighbour);
  }
}
