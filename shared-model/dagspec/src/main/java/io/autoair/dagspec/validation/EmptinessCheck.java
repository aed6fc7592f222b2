package io.autoair.dagspec.validation;

import static io.autoair.dagspec.finding.Severity.WARNING;

import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.NodeKind;
import java.util.BitSet;

/** A DAG or a group with nothing in it. */
final class EmptinessCheck implements Check {
  private static final Rule RULE =
      new Rule("no-tasks", WARNING, "A DAG or a group with no tasks loads, and does nothing.");

  @Override
  public void check(Dag dag, Findings findings) {
    if (dag.incomplete() || dag.id().isEmpty()) {
      return;
    }
    if (dag.nodes().isEmpty()) {
      findings.add(RULE.at(SpecPath.NODES, "the DAG has no tasks; add them to nodes"));
    }
    BitSet occupied = new BitSet();
    for (Node node : dag.nodes()) {
      if (node.group() != null) {
        occupied.set(node.group().index());
      }
    }
    for (Node node : dag.nodes()) {
      if (node.kind() == NodeKind.GROUP && !occupied.get(node.index())) {
        findings.add(
            RULE.at(
                node.path(),
                "the group has no members; give some nodes 'group: "
                    + node.id()
                    + "', or remove it"));
      }
    }
  }
}
