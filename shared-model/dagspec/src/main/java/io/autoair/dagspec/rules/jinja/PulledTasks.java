package io.autoair.dagspec.rules.jinja;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.jinja.Template.Pull;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code xcom_pull} from a task that the DAG does not have. */
final class PulledTasks implements TemplateCheck {
  static final Rule RULE =
      new Rule(
          "unknown-xcom-task",
          Severity.WARNING,
          "A pull from a task id that does not exist raises nothing: the task runs with None in"
              + " place of the value.");

  private final Dag dag;
  private final boolean allTasksKnown;
  private final Suggestions suggestions = new Suggestions();

  PulledTasks(Dag dag) {
    this.dag = dag;
    allTasksKnown = !dag.incomplete() && !dag.hasUnlistedTasks();
  }

  @Override
  public void check(Rendering rendering) {
    for (Pull pull : rendering.template.pulls()) {
      String id = pull.taskId().text();
      Node node = dag.node(id);
      boolean ownDag = pull.dagId() == null || dag.id().equals(pull.dagId());
      if (allTasksKnown && ownDag && (node == null || !node.isTask())) {
        rendering.reportUnknown(
            RULE,
            true,
            pull.taskId(),
            (node == null ? "no task has the id " + quote(id) : quote(id) + " is a group")
                + ", so xcom_pull gives None",
            node == null && suggestions.spend() ? meant(id) : null,
            "name a task by its full id, which starts with its groups' ids, as in group.task");
      }
    }
  }

  private @Nullable String meant(String id) {
    List<Node> tasks = dag.nodes().stream().filter(Node::isTask).toList();
    List<Node> sameName = tasks.stream().filter(task -> task.localId().equals(id)).toList();
    if (!sameName.isEmpty()) {
      return sameName.size() == 1 ? sameName.get(0).id() : null;
    }
    return suggestions.nearest(id, () -> tasks.stream().map(Node::id).toList());
  }
}
