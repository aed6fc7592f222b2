package io.autoair.dagspec.validation;

import static io.autoair.dagspec.finding.Severity.ERROR;
import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import java.util.regex.Pattern;

/** What Airflow's {@code DAG} refuses among its own arguments, the schedule apart. */
final class DagArgumentCheck implements Check {
  private static final Rule RULE =
      new Rule("invalid-dag-argument", ERROR, "Airflow's DAG refuses this value.");
  private static final Rule FAIL_FAST =
      new Rule(
          "fail-fast-trigger-rule",
          ERROR,
          "A fail_fast DAG allows only the trigger rule all_success.");

  private static final int LONGEST_TAG = 100;
  private static final Pattern LINK =
      Pattern.compile("(?is)\\s*(mailto:[^?#].*|[a-z][a-z0-9+.-]*://[^/?#].*)");

  @Override
  public void check(Dag dag, Findings findings) {
    Argument tags = dag.arguments().get("tags");
    if (tags != null) {
      tags.walk(
          (value, path) -> {
            if (value instanceof Value.Text tag
                && tag.value().codePointCount(0, tag.value().length()) > LONGEST_TAG) {
              findings.add(RULE.at(path, "a tag may have 100 characters; shorten this one"));
            }
          });
    }
    Argument links = dag.arguments().get("owner_links");
    if (links != null) {
      links.walk(
          (value, path) -> {
            if (value instanceof Value.Text link && !LINK.matcher(link.value()).matches()) {
              findings.add(
                  RULE.at(
                      path,
                      quote(link.value())
                          + " is not a link; write https://host/page or mailto:name@host"));
            }
          });
    }
    Argument searchPath = dag.arguments().get("template_searchpath");
    if (searchPath != null
        && searchPath.value() instanceof Value.Expression
        && !dag.files().isEmpty()) {
      findings.add(
          RULE.at(
              searchPath.path(),
              "the folder of files joins template_searchpath, so it must be a list; write [{$expr: ...}], one item for each folder"));
    }
    if (dag.value("fail_fast").equals(new Value.Bool(true))) {
      dag.nodes().stream().filter(Node::isTask).forEach(task -> checkFailFast(task, findings));
    }
  }

  private static void checkFailFast(Node task, Findings findings) {
    Argument rule = task.effective("trigger_rule");
    if (rule != null
        && rule.value() instanceof Value.Text text
        && !text.value().equals("all_success")
        && !text.value().equals("all_done_setup_success")) {
      findings.add(
          FAIL_FAST.at(
              rule.path(),
              "with fail_fast every trigger rule must be all_success, but this is "
                  + text.value()
                  + "; remove it, or turn fail_fast off",
              PatchOperation.remove(rule.path())));
    }
  }
}
