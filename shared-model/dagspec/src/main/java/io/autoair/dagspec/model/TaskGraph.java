package io.autoair.dagspec.model;

import java.util.List;

/** The edges between tasks that Airflow will have. A code node stands for the tasks it makes. */
public final class TaskGraph {
  /** One {@code >>} statement. Either end may be a group. */
  public record Dependency(Node upstream, Node downstream) {}

  private final List<List<Node>> upstream;
  private final List<List<Node>> downstream;
  private final List<Dependency> dependencies;

  /** Takes the neighbours of each node, by index. */
  public TaskGraph(
      List<List<Node>> upstream, List<List<Node>> downstream, List<Dependency> dependencies) {
    this.upstream = upstream;
    this.downstream = downstream;
    this.dependencies = dependencies;
  }

  /** Direct upstream tasks, through {@code after}, groups, outputs and setups. */
  public List<Node> upstream(Node task) {
    return upstream.get(task.index());
  }

  public List<Node> downstream(Node task) {
    return downstream.get(task.index());
  }

  /** What {@code after} declares, in the order in which Airflow must be told. */
  public List<Dependency> dependencies() {
    return dependencies;
  }
}
