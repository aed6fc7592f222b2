package io.autoair.dagspec.graph;

import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.NodeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A group's first and last tasks, as Airflow picks them. Ask once its inner edges are made. */
final class Groups {
  private final Edges edges;
  private final Map<Integer, List<Node>> members = new HashMap<>();
  private final Map<Integer, List<Node>> roots = new HashMap<>();
  private final Map<Integer, List<Node>> leaves = new HashMap<>();
  private final Set<String> setups = new HashSet<>();

  Groups(List<Node> nodes, Edges edges) {
    this.edges = edges;
    for (Node node : nodes) {
      for (Node group = node.group(); group != null && !isGroup(node); group = group.group()) {
        members.computeIfAbsent(group.index(), index -> new ArrayList<>()).add(node);
      }
      if (node.links().setup()) {
        setups.add(node.id());
      }
      if (node.links().teardown() != null) {
        setups.addAll(node.links().teardown());
      }
    }
  }

  boolean isEmpty(Node node) {
    return isGroup(node) && !members.containsKey(node.index());
  }

  List<Node> roots(Node node) {
    return isGroup(node)
        ? roots.computeIfAbsent(
            node.index(),
            index ->
                tasksOf(node).stream()
                    .filter(task -> inside(edges.upstream(task), node).isEmpty())
                    .toList())
        : List.of(node);
  }

  /** The last tasks that do work: what follows a group does not wait for its teardowns. */
  List<Node> leaves(Node node) {
    return isGroup(node)
        ? leaves.computeIfAbsent(node.index(), index -> lastWork(node))
        : List.of(node);
  }

  List<Node> lastTasks(Node group) {
    return tasksOf(group).stream()
        .filter(task -> inside(edges.downstream(task), group).isEmpty())
        .toList();
  }

  private List<Node> lastWork(Node group) {
    List<Node> found = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    Deque<Node> waiting = new ArrayDeque<>(lastTasks(group));
    while (!waiting.isEmpty()) {
      Node task = waiting.remove();
      if (!seen.add(task.index())) {
        continue;
      }
      if (!isTeardown(task)) {
        found.add(task);
        continue;
      }
      for (Node before : inside(edges.upstream(task), group)) {
        if (isTeardown(before)
            || (!setups.contains(before.id())
                && inside(edges.downstream(before), group).stream().allMatch(Groups::isTeardown))) {
          waiting.add(before);
        }
      }
    }
    return found;
  }

  private List<Node> tasksOf(Node group) {
    return members.getOrDefault(group.index(), List.of());
  }

  private static List<Node> inside(List<Node> tasks, Node group) {
    return tasks.stream().filter(task -> task.isInside(group)).toList();
  }

  private static boolean isTeardown(Node task) {
    return task.links().teardown() != null;
  }

  private static boolean isGroup(Node node) {
    return node.kind() == NodeKind.GROUP;
  }
}
