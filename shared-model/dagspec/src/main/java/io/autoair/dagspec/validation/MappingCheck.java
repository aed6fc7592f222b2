package io.autoair.dagspec.validation;

import static io.autoair.dagspec.finding.Severity.ERROR;
import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.catalog.Parameter;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.GroupInputs;
import io.autoair.dagspec.model.Mapping;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.NodeKind;
import io.autoair.dagspec.model.TaskGraph;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.python.PythonNames;
import java.util.HashSet;
import java.util.Set;

/** What Airflow refuses in dynamic task mapping. */
final class MappingCheck implements Check {
  private static final Rule RULE =
      new Rule("invalid-mapping", ERROR, "Airflow cannot map the task or the group in this way.");

  @Override
  public void check(Dag dag, Findings findings) {
    GroupInputs groupInputs = new GroupInputs(dag);
    Set<Integer> joined = joinedGroups(dag);
    for (Node node : dag.nodes()) {
      Mapping mapping = node.mapping();
      if (mapping != null) {
        checkMapped(dag, node, mapping, findings);
      } else if (node.kind() == NodeKind.GROUP && !node.inputs().isEmpty()) {
        findings.add(
            RULE.at(
                node.path().child("inputs"),
                "only a mapped group has inputs; add expand, or give the values to its tasks"));
      }
      if (mapping != null && node.kind() == NodeKind.GROUP) {
        checkInputNames(groupInputs.of(node), mapping, findings);
      }
      checkMember(node, groupInputs, joined, findings);
    }
  }

  private static void checkMapped(Dag dag, Node node, Mapping mapping, Findings findings) {
    Node around = node.mappedGroup();
    if (around != null && node.isTask()) {
      findings.add(
          RULE.at(
              mapping.path(),
              "Airflow cannot map a task inside the mapped group "
                  + quote(around.id())
                  + "; map only one of them"));
    }
    mapping.expand().values().forEach(mapped -> checkName(dag, node, mapped, findings));
    Argument sets = mapping.expandKwargs();
    if (sets != null && node.isTask() && sets.value() instanceof Value.Items list) {
      for (int index = 0; index < list.items().size(); index++) {
        Argument set = new Argument("", list.items().get(index), sets.path().child(index));
        set.entries().values().forEach(mapped -> checkName(dag, node, mapped, findings));
      }
    }
    Argument longestDelay =
        node.kind() == NodeKind.PYTHON ? node.effective("max_retry_delay") : null;
    if (longestDelay != null && longestDelay.value() instanceof Value.None) {
      findings.add(
          RULE.at(
              longestDelay.path(),
              "Airflow fails on a null max_retry_delay when it maps a python node; remove it",
              PatchOperation.remove(longestDelay.path())));
    }
    mapping.walk(
        (value, path) -> {
          if (value instanceof Value.Output output) {
            checkSource(node, output, path, findings);
          }
        });
  }

  private static void checkName(Dag dag, Node node, Argument mapped, Findings findings) {
    String name = mapped.name();
    boolean isOperator = node.kind() == NodeKind.OPERATOR;
    Argument fixed = (isOperator ? node.arguments() : node.inputs()).get(name);
    // Airflow merges mapped params into the fixed ones.
    if (isOperator && name.equals("params")) {
      return;
    }
    if (fixed != null) {
      findings.add(
          RULE.at(fixed.path(), quote(name) + " is both mapped and fixed; keep one of the two"));
      return;
    }
    // Of the defaults, partial() fills in only those that every task takes.
    Parameter common = isOperator ? dag.catalog().baseOperator().parameters().get(name) : null;
    Parameter own = isOperator && node.type() != null ? node.type().parameters().get(name) : null;
    if ((common != null && !common.mappable()) || (own != null && !own.mappable())) {
      findings.add(
          RULE.at(
              mapped.path(),
              "Airflow cannot map over " + quote(name) + "; give it one value in args"));
    } else if (common != null && node.defaults().containsKey(name)) {
      findings.add(
          RULE.at(
              mapped.path(),
              quote(name) + " is mapped, but default_args fixes it; take it out of default_args"));
    }
  }

  private static void checkSource(
      Node node, Value.Output output, SpecPath path, Findings findings) {
    if (output.key() != null) {
      findings.add(
          RULE.at(
              path.child("key"),
              "Airflow maps only over a task's return value, not over a key; return the list from a task of its own"));
    }
    Argument rule = node.arguments().get("trigger_rule");
    if (node.kind() == NodeKind.PYTHON && rule != null && isAlways(rule)) {
      findings.add(
          RULE.at(
              rule.path(),
              "a task that maps over an output cannot have the trigger rule always; remove the rule",
              PatchOperation.remove(rule.path())));
    }
  }

  private static void checkInputNames(Set<String> names, Mapping mapping, Findings findings) {
    for (String name : names) {
      if (!PythonNames.isIdentifier(name) || PythonNames.isKeyword(name)) {
        findings.add(
            RULE.at(
                mapping.path(), "a group's input must be a Python name; rename " + quote(name)));
      }
    }
  }

  private static void checkMember(
      Node node, GroupInputs groupInputs, Set<Integer> joined, Findings findings) {
    Argument rule = node.effective("trigger_rule");
    Node group = node.group();
    if (node.isTask()
        && group != null
        && group.mapping() != null
        && rule != null
        && isAlways(rule)) {
      findings.add(
          (joined.contains(group.index()) ? RULE : RULE.asWarning())
              .at(
                  rule.path(),
                  "a task in a mapped group cannot have the trigger rule always; use all_done",
                  PatchOperation.replace(rule.path(), "all_done")));
    }
    node.walk(
        (value, path) -> {
          if (value instanceof Value.GroupInput input && !groupInputs.reaches(node, input.name())) {
            findings.add(
                RULE.at(
                    path,
                    "no mapped group around this node has the input "
                        + quote(input.name())
                        + "; add it to the group's expand or inputs"));
          }
        });
  }

  /** Airflow looks at a mapped group's trigger rules only when it joins that group to something. */
  private static Set<Integer> joinedGroups(Dag dag) {
    Set<Integer> joined = new HashSet<>();
    for (TaskGraph.Dependency dependency : dag.graph().dependencies()) {
      if (dependency.upstream().kind() == NodeKind.GROUP) {
        joined.add(dependency.upstream().index());
      }
    }
    for (Node node : dag.nodes()) {
      if (node.kind() == NodeKind.GROUP
          && (!node.links().after().isEmpty()
              || !node.links().outputs().isEmpty()
              || (node.group() != null && joined.contains(node.group().index())))) {
        joined.add(node.index());
      }
    }
    return joined;
  }

  private static boolean isAlways(Argument rule) {
    return rule.value().equals(new Value.Text("always"));
  }
}
