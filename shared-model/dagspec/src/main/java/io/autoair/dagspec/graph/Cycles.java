package io.autoair.dagspec.graph;

import static io.autoair.dagspec.finding.Severity.ERROR;

import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.TaskGraph;
import java.util.ArrayList;
import java.util.List;

/** Finds cycles and shows each. */
final class Cycles {
  private static final Rule RULE =
      new Rule(
          "dependency-cycle", ERROR, "Airflow refuses a DAG in which a task waits for itself.");

  /** One tangle can hold a cycle for every edge. */
  private static final int MOST_REPORTED = 20;

  private static final int MOST_SHOWN = 30;

  private Cycles() {}

  static void report(List<Node> nodes, TaskGraph graph, Findings findings) {
    int[] reported = {0};
    DepthFirst.order(
        nodes,
        nodes.size(),
        graph::downstream,
        cycle -> {
          if (reported[0]++ < MOST_REPORTED) {
            Node first = cycle.get(0);
            Node last = cycle.get(cycle.size() - 1);
            findings.add(
                RULE.at(
                    first.links().after().isEmpty() ? first.path() : first.path().child("after"),
                    "the dependencies form a cycle: %s; remove one edge, such as the one from '%s' to '%s'"
                        .formatted(show(cycle), last.id(), first.id())));
          }
        });
  }

  private static String show(List<Node> cycle) {
    List<String> steps = new ArrayList<>();
    cycle.subList(0, Math.min(cycle.size(), MOST_SHOWN)).forEach(node -> steps.add(node.id()));
    if (cycle.size() > MOST_SHOWN) {
      steps.add("(" + (cycle.size() - MOST_SHOWN) + " more)");
    }
    steps.add(cycle.get(0).id());
    return String.join(" -> ", steps);
  }
}
