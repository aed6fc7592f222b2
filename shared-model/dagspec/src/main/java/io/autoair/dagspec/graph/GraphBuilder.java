package io.autoair.dagspec.graph;

import static io.autoair.dagspec.finding.Severity.ERROR;

import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.NodeKind;
import io.autoair.dagspec.model.TaskGraph;
import io.autoair.dagspec.model.TaskGraph.Dependency;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Airflow joins a group's first and last tasks as they are when the {@code >>} runs, so the edges
 * inside a group must be made before the edges to it.
 */
public final class GraphBuilder {
  /** Two joined groups make an edge for every pair of their tasks. */
  public static final int MAX_EDGES = 1_000_000;

  private static final Rule TOO_MANY_EDGES =
      new Rule(
          "too-many-edges", ERROR, "The graph is past the stated limit, so it is not checked.");
  private static final Rule OWN_GROUP =
      new Rule("dependency-on-own-group", ERROR, "A group cannot wait for its own members.");

  private final Map<String, Node> byId;
  private final Findings findings;
  private final Edges edges;
  private final Groups groups;

  private GraphBuilder(List<Node> nodes, Map<String, Node> byId, Findings findings) {
    this.byId = byId;
    this.findings = findings;
    this.edges = new Edges(nodes.size());
    this.groups = new Groups(nodes, edges);
  }

  public static TaskGraph build(List<Node> nodes, Map<String, Node> byId, Findings findings) {
    GraphBuilder builder = new GraphBuilder(nodes, byId, findings);
    List<Dependency> statements = builder.connect(nodes);
    TaskGraph graph = builder.edges.graph(statements);
    Cycles.report(nodes, graph, findings);
    return graph;
  }

  private List<Dependency> connect(List<Node> nodes) {
    List<Dependency> statements = new ArrayList<>();
    List<Pending> pending = new ArrayList<>();
    for (Node node : nodes) {
      if (groups.isEmpty(node)) {
        continue;
      }
      boolean isGroup = node.kind() == NodeKind.GROUP;
      for (Node upstream : upstreamOf(node)) {
        if (isNested(upstream, node, "after")) {
          continue;
        }
        Dependency dependency = new Dependency(upstream, node);
        if (isGroup || upstream.kind() == NodeKind.GROUP) {
          pending.add(new Pending(dependency, true));
        } else {
          edges.add(upstream, node);
          statements.add(dependency);
        }
      }
      for (Node source : tasks(node.links().outputs())) {
        if (isGroup && !isNested(source, node, "expand")) {
          pending.add(new Pending(new Dependency(source, node), false));
        } else if (!isGroup) {
          edges.add(source, node);
        }
      }
      tasks(node.links().teardown()).forEach(setup -> edges.add(setup, node));
    }
    pending.sort(Comparator.comparingInt(each -> -sharedDepth(each.dependency())));
    for (Pending each : pending) {
      if (!join(each, statements)) {
        findings.add(
            TOO_MANY_EDGES.at(
                SpecPath.NODES,
                "the groups make more than 1,000,000 edges; put an EmptyOperator between them"));
        break;
      }
    }
    return statements;
  }

  /** An edge with a group at one end. Airflow makes the undeclared ones by itself. */
  private record Pending(Dependency dependency, boolean declared) {}

  private boolean join(Pending pending, List<Dependency> statements) {
    Node upstream = pending.dependency().upstream();
    Node downstream = pending.dependency().downstream();
    List<Node> from = groups.leaves(upstream);
    if (from.isEmpty()) {
      // For a group of setups and teardowns alone, Airflow would borrow tasks from around it.
      from = groups.lastTasks(upstream);
      from.forEach(task -> statements.add(new Dependency(task, downstream)));
    } else if (pending.declared()) {
      statements.add(pending.dependency());
    }
    List<Node> to = groups.roots(downstream);
    if (edges.count() + (long) from.size() * to.size() > MAX_EDGES) {
      return false;
    }
    for (Node task : from) {
      to.forEach(root -> edges.add(task, root));
    }
    return true;
  }

  /** The nodes of {@code after}. A group with no tasks stands for what it comes after. */
  private List<Node> upstreamOf(Node node) {
    List<Node> found = new ArrayList<>(node.links().after().size());
    Deque<String> waiting = new ArrayDeque<>(node.links().after());
    Set<String> seen = new HashSet<>();
    while (!waiting.isEmpty()) {
      Node upstream = byId.get(waiting.remove());
      if (upstream == null || !seen.add(upstream.id())) {
        continue;
      }
      if (groups.isEmpty(upstream)) {
        waiting.addAll(upstream.links().after());
      } else {
        found.add(upstream);
      }
    }
    return found;
  }

  private List<Node> tasks(@Nullable List<String> ids) {
    if (ids == null || ids.isEmpty()) {
      return List.of();
    }
    List<Node> found = new ArrayList<>(ids.size());
    for (String id : ids) {
      Node node = byId.get(id);
      if (node != null && node.isTask()) {
        found.add(node);
      }
    }
    return found;
  }

  private boolean isNested(Node upstream, Node node, String key) {
    boolean nested =
        upstream.isInside(node)
            || node.isInside(upstream)
            || (node.kind() == NodeKind.GROUP && upstream.index() == node.index());
    if (nested) {
      findings.add(
          OWN_GROUP.at(
              node.path().child(key),
              "'%s' cannot come after '%s', because one contains the other, which makes a cycle; name a node outside the group, or a member beside it"
                  .formatted(node.id(), upstream.id())));
    }
    return nested;
  }

  /** How many groups enclose both ends. */
  private static int sharedDepth(Dependency dependency) {
    int depth = 0;
    for (Node group = dependency.upstream().group(); group != null; group = group.group()) {
      depth += dependency.downstream().isInside(group) ? 1 : 0;
    }
    return depth;
  }
}
