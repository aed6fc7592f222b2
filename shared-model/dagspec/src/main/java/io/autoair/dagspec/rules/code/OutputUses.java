package io.autoair.dagspec.rules.code;

import com.fasterxml.jackson.databind.node.BooleanNode;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Mapping;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.python.PythonNames;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What other tasks expect of a function's {@code $output}. */
final class OutputUses {
  static final Rule UNMAPPABLE =
      new Rule(
          "unmappable-result",
          Severity.ERROR,
          "A task that another is mapped over fails unless it returns a list or a dict, and expand_kwargs needs a list of dicts.");
  static final Rule KEY =
      new Rule(
          "output-key-not-pushed",
          Severity.ERROR,
          "A key of a task's output exists only if the task pushes it or has multiple_outputs; reading another fails or gives None.");

  private static final Set<String> MAPPABLE = Set.of("list", "tuple", "dict");

  private OutputUses() {}

  static void check(DagCode file) {
    for (Node node : file.dag().nodes()) {
      if (node.links().outputs().isEmpty()) {
        continue;
      }
      Mapping mapping = node.mapping();
      if (mapping != null) {
        mapping
            .expand()
            .values()
            .forEach(argument -> checkMapped(file, node, argument.value(), false));
        if (mapping.expandKwargs() != null) {
          checkMapped(file, node, mapping.expandKwargs().value(), true);
        }
      }
      node.walk(
          (value, path) -> {
            if (value instanceof Value.Output output
                && output.key() != null
                && !output.key().equals("return_value")) {
              checkKey(producer(file, output), output.key(), path);
            }
          });
    }
  }

  /** The function whose one result the output is. A mapped task's output is a list of results. */
  private static @Nullable TaskFunction producer(DagCode file, Value.Output output) {
    Node node = file.dag().node(output.taskId());
    TaskFunction task =
        node == null || node.mapping() != null || node.mappedGroup() != null
            ? null
            : file.task(node);
    return task != null && task.runsAsWritten() && task.calling().result() == Calling.Result.XCOM
        ? task
        : null;
  }

  private static void checkMapped(DagCode file, Node mapped, Value value, boolean keywords) {
    TaskFunction task =
        value instanceof Value.Output output && output.key() == null
            ? producer(file, output)
            : null;
    if (task == null) {
      return;
    }
    String cause =
        "'" + mapped.id() + "' is mapped over '" + task.node().id() + "', which returns ";
    String advice =
        keywords
            ? "; return a list of dicts, one for each task"
            : "; return a list, with one item for each task";
    Results.reportWrong(
        task.callee(),
        UNMAPPABLE,
        type -> !MAPPABLE.contains(type) || (keywords && type.equals("dict")),
        type -> cause + type + advice);
    for (Results.Returned result :
        keywords ? Results.of(task.callee()) : List.<Results.Returned>of()) {
      Syntax list = Results.unchanged(result.value());
      String item =
          (list.isCollection() || list.is(SyntaxKind.COMPREHENSION, "list")) && list.size() > 0
              ? Results.type(task.snippet(), list.last())
              : null;
      if (item != null && !item.equals("dict")) {
        task.snippet()
            .report(
                UNMAPPABLE, list, cause + "a list that holds " + Results.describe(item) + advice);
      }
    }
  }

  private static void checkKey(@Nullable TaskFunction task, String key, SpecPath path) {
    if (task == null || mayPush(task, key)) {
      return;
    }
    DagCode file = task.snippet().file();
    Set<String> returned = returnedKeys(task);
    String id = task.node().id();
    if (!task.mayHaveMultipleOutputs()) {
      Rule rule = mayHidePush(task) ? KEY.asWarning() : KEY;
      String cause =
          "'"
              + id
              + "' pushes only its whole result, not '"
              + key
              + "'; set 'multiple_outputs: true' in its 'args'";
      file.report(
          returned != null && returned.contains(key)
              ? rule.at(
                  path,
                  cause,
                  PatchOperation.add(
                      task.node().path().child("args").child("multiple_outputs"), BooleanNode.TRUE))
              : rule.at(path, cause + " and return a dict with that key, or remove 'key'"));
    } else if (returned != null && !returned.contains(key)) {
      String cause = "'" + id + "' returns no key '" + key + "', so this is None; ";
      file.report(
          file.nearest(key, returned)
              .map(
                  meant ->
                      KEY.asWarning()
                          .at(
                              path,
                              cause + "did you mean '" + meant + "'?",
                              PatchOperation.replace(path.child("key"), meant)))
              .orElseGet(() -> KEY.asWarning().at(path, cause + "add it to the returned dict")));
    }
  }

  /** The keys of the dicts that it returns; null unless all are written out. */
  private static @Nullable Set<String> returnedKeys(TaskFunction task) {
    Set<String> keys = new LinkedHashSet<>();
    for (Results.Returned result : Results.of(task.callee())) {
      Syntax dict = Results.unchanged(result.value());
      if (!dict.is(SyntaxKind.DICT)) {
        return null;
      }
      for (int i = 0; i < dict.size(); i += 2) {
        if (!dict.child(i).is(SyntaxKind.STRING)) {
          return null;
        }
        keys.add(dict.child(i).name());
      }
    }
    return keys;
  }

  private static boolean mayPush(TaskFunction task, String key) {
    for (Syntax method : task.snippet().tree().all(SyntaxKind.ATTRIBUTE)) {
      if (method.name().equals("xcom_push")) {
        Syntax pushed =
            method.isChildOf(SyntaxKind.CALL, 0) ? method.parent().argument(0, "key") : null;
        if (pushed == null || !pushed.is(SyntaxKind.STRING) || pushed.name().equals(key)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a hook, or code from outside the function and Python's library, might push for it. */
  private static boolean mayHidePush(TaskFunction task) {
    CodeSnippet snippet = task.snippet();
    return Stream.of("pre_execute", "post_execute", "on_execute_callback", "on_success_callback")
            .anyMatch(hook -> task.node().effective(hook) != null)
        || snippet.tree().all(SyntaxKind.NAME).stream()
            .anyMatch(
                name -> {
                  String path = snippet.importPath(name);
                  return path != null
                      ? !PythonNames.isStandardModule(path)
                      : name.variable() == null
                          && !snippet.isBuiltin(name)
                          && !Results.isData(Results.type(snippet, name));
                });
  }
}
