package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.NodeKind;
import io.autoair.dagspec.python.PythonBlock;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tasks and DAGs that the preamble and code nodes construct. */
final class TasksMadeByCode {
  static final Rule DUPLICATE =
      new Rule(
          "repeated-task-id-in-code",
          Severity.ERROR,
          "Airflow refuses a second operator with the same task_id, as when a loop gives each the same text.");
  static final Rule STRAY =
      new Rule(
          "outside-the-dag",
          Severity.WARNING,
          "The preamble runs before the DAG exists, so a task made there never runs; and a spec describes one DAG.");

  private static final Set<String> DAG_CLASSES =
      Set.of("airflow.sdk.DAG", "airflow.DAG", "airflow.models.DAG", "airflow.models.dag.DAG");

  private TasksMadeByCode() {}

  static void check(DagCode file) {
    Set<String> ids = new HashSet<>();
    for (CodeSnippet snippet : file.snippets()) {
      for (Syntax call :
          snippet.code() instanceof PythonBlock
              ? snippet.tree().all(SyntaxKind.CALL)
              : List.<Syntax>of()) {
        if (!call.scope().isDeferred()) {
          checkCall(snippet, call, ids);
        }
      }
    }
  }

  private static void checkCall(CodeSnippet snippet, Syntax call, Set<String> ids) {
    String path = snippet.importPath(call.child(0));
    if (path != null && DAG_CLASSES.contains(path)) {
      snippet.report(
          STRAY,
          call,
          "this makes a second DAG, which nothing checks or lists; remove it, since the spec itself is the DAG, or give it a spec of its own");
    }
    Syntax id = call.argument(-1, "task_id");
    boolean operator =
        CatalogCalls.isOperator(snippet.constructed(call))
            || (path != null && (path.endsWith("Operator") || path.endsWith("Sensor")));
    Syntax dag = call.argument(-1, "dag");
    boolean elsewhere =
        dag != null
            && (snippet.isPreamble() || !dag.is(SyntaxKind.NAME, "dag") || dag.variable() != null);
    if (id == null || !operator || elsewhere || call.argument(-1, "task_group") != null) {
      return;
    }
    Syntax statement = call;
    boolean conditional = false;
    for (; !statement.parent().isRoot(); statement = statement.parent()) {
      Syntax parent = statement.parent();
      Syntax iterable =
          statement.isChildOf(SyntaxKind.FOR, 2)
              ? parent.child(0)
              : parent.is(SyntaxKind.COMPREHENSION) && statement == parent.last()
                  ? parent.child(0).child(0)
                  : null;
      conditional |=
          parent.is(SyntaxKind.IF)
              || parent.is(SyntaxKind.CONDITIONAL)
              || parent.is(SyntaxKind.CASE)
              || parent.is(SyntaxKind.TRY)
              || (parent.is(SyntaxKind.COMPREHENSION) && parent.child(0).size() > 2);
      if (parent.is(SyntaxKind.WITH)) {
        // A group gives the id a prefix, and a DAG gives the task a home.
        return;
      } else if (iterable != null && !snippet.isPreamble()) {
        checkLoop(snippet, id, snippet.resolve(iterable), conditional);
        return;
      }
    }
    Node node = snippet.node();
    if (node == null) {
      snippet.report(
          STRAY,
          call,
          "a task made in 'preamble' belongs to no DAG; make it a node, or move it to a node of kind 'code'");
    } else if (id.is(SyntaxKind.STRING) && !conditional && node.group() == null) {
      Node other = snippet.dag().node(id.name());
      if (!ids.add(id.name()) || (other != null && other.kind() != NodeKind.CODE)) {
        // TaskFlow renames its own task instead of failing, if it comes second.
        boolean renamed =
            other != null && other.kind() == NodeKind.PYTHON && other.index() > node.index();
        snippet.report(
            renamed ? DUPLICATE.asWarning() : DUPLICATE,
            id,
            "another task is already named '" + id.name() + "'; give this one its own task_id");
      }
    }
  }

  private static void checkLoop(
      CodeSnippet snippet, Syntax id, Syntax iterable, boolean conditional) {
    boolean constant =
        id.is(SyntaxKind.STRING)
            || (id.is(SyntaxKind.FORMATTED)
                && id.children().stream().allMatch(part -> part.is(SyntaxKind.STRING)));
    if (constant && !conditional) {
      boolean repeats =
          (iterable.isCollection() && iterable.size() > 1)
              || (iterable.is(SyntaxKind.CALL) && iterable.child(0).is(SyntaxKind.NAME, "range"));
      snippet.report(
          repeats
                  && !snippet.tree().has(SyntaxKind.BREAK)
                  && !snippet.tree().has(SyntaxKind.CONTINUE)
              ? DUPLICATE
              : DUPLICATE.asWarning(),
          id,
          "every turn of the loop makes a task with this task_id; put the loop's variable in it, with an f-string");
    }
  }
}
