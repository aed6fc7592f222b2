package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Node;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The setting in which Airflow renders a string.
 *
 * @param task null for a callback of the DAG itself
 * @param extensions the endings that make a string a file's name
 * @param names the variables that it has beyond a task's context; null when it may have any
 * @param failsTask whether a fault is sure to fail the task, which one in a callback does not
 */
record Scope(
    @Nullable Node task, List<String> extensions, @Nullable Set<String> names, boolean failsTask) {

  /** Where the task gets params beyond the DAG's, if it does. */
  @Nullable SpecPath ownParams() {
    Argument params = task == null ? null : task.effective("params");
    return params == null ? null : params.path();
  }

  boolean adds(String name) {
    return names == null || names.contains(name);
  }

  /** The rule, as a warning unless the task is certain to fail. */
  Rule graded(Rule rule, boolean certain) {
    return certain && failsTask ? rule : rule.asWarning();
  }

  /** The scope of a file that a template with these variables of its own includes. */
  Scope including(Collection<String> defined, boolean conditional) {
    Set<String> visible = null;
    if (names != null) {
      visible = new HashSet<>(names);
      visible.addAll(defined);
    }
    return new Scope(task, extensions, visible, failsTask && !conditional);
  }

  boolean namesFile(String text) {
    for (String extension : extensions) {
      if (text.endsWith(extension)) {
        return true;
      }
    }
    return false;
  }
}
