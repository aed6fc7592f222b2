package io.autoair.dagspec.validation;

import static io.autoair.dagspec.finding.Severity.ERROR;
import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.node.TextNode;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Setups and teardowns are tasks, and Airflow fixes the trigger rules around them. */
final class SetupTeardownCheck implements Check {
  private static final Rule RULE =
      new Rule("invalid-setup-teardown", ERROR, "Airflow refuses this use of setup or teardown.");

  @Override
  public void check(Dag dag, Findings findings) {
    Map<String, Node> setups = new LinkedHashMap<>();
    for (Node node : dag.nodes()) {
      if (node.links().setup()) {
        setups.put(node.id(), node);
      }
      List<String> named = node.links().teardown();
      if (named != null) {
        checkTeardown(node, findings);
        for (String id : named) {
          Node setup = dag.node(id);
          if (setup != null && setup.isTask()) {
            setups.put(id, setup);
          } else {
            findings.add(
                RULE.at(
                    node.path().child("teardown"),
                    quote(id) + " is not a task; name the setup task"));
          }
        }
      }
    }
    setups.values().forEach(setup -> checkSetup(dag, setup, findings));
  }

  private static void checkTeardown(Node task, Findings findings) {
    Argument rule = task.arguments().get("trigger_rule");
    if (rule != null && !rule.value().equals(new Value.Text("all_done_setup_success"))) {
      findings.add(
          RULE.asWarning()
              .at(
                  rule.path(),
                  "a teardown always has the trigger rule all_done_setup_success; remove this one",
                  PatchOperation.remove(rule.path())));
    }
  }

  private static void checkSetup(Dag dag, Node setup, Findings findings) {
    if (setup.links().teardown() != null) {
      findings.add(
          RULE.at(
              setup.path(),
              quote(setup.id()) + " is both a setup and a teardown; make it two tasks"));
    }
    for (Node next : dag.graph().downstream(setup)) {
      Argument rule = next.effective("trigger_rule");
      if (next.isTask()
          && next.links().teardown() == null
          && rule != null
          && rule.value() instanceof Value.Text text
          && !text.value().equals("all_success")) {
        findings.add(
            RULE.at(
                rule.path(),
                "'%s' follows the setup '%s', so its trigger rule must be all_success; set it so, or put a task between them"
                    .formatted(next.id(), setup.id()),
                PatchOperation.add(
                    next.path().child("args").child("trigger_rule"),
                    TextNode.valueOf("all_success"))));
      }
    }
  }
}
