package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.catalog.Removal;
import io.autoair.dagspec.catalog.Removals;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.python.PythonExpression;
import io.autoair.dagspec.python.PythonFunction;
import io.autoair.dagspec.python.PythonNames;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import io.autoair.dagspec.python.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Names that nothing defines where the code will run. */
final class UndefinedNames {
  static final Rule UNDEFINED =
      new Rule(
          "undefined-name",
          Severity.ERROR,
          "Python raises NameError when it reaches a name that nothing defines or imports.");
  static final Rule OUTSIDE =
      new Rule(
          "name-outside-isolated-function",
          Severity.ERROR,
          "A virtualenv or external_python task runs its function's source alone, without the imports and globals of the DAG file.");

  private static final Table ADVICE = new Table("name-advice.tsv");

  /** What the script around an isolated function defines. */
  private static final Set<String> SCRIPT_GLOBALS =
      Set.of("virtualenv_string_args", "os", "sys", "pickle");

  private final DagCode file;
  private final Set<Syntax> isolatedBodies = new HashSet<>();
  private final MissingImports imports;
  private boolean open;

  private UndefinedNames(DagCode file) {
    this.file = file;
    imports = new MissingImports(file);
    open = file.dag().incomplete();
    for (CodeSnippet snippet : file.snippets()) {
      open |= snippet.tree().hasStarImport();
    }
  }

  static void check(DagCode file) {
    UndefinedNames names = new UndefinedNames(file);
    for (TaskFunction task : file.tasks()) {
      if (task.calling().isolated() && names.isolatedBodies.add(task.definition().last())) {
        names.checkIsolated(task);
      }
    }
    if (!names.open) {
      file.snippets().forEach(names::checkGlobals);
    }
    names.imports.report();
  }

  private void checkIsolated(TaskFunction task) {
    CodeSnippet snippet = task.snippet();
    Set<String> reported = new HashSet<>();
    for (Syntax name : snippet.tree().all(SyntaxKind.NAME)) {
      Variable variable = name.variable();
      boolean outside =
          variable == null
              ? !PythonNames.isBuiltin(name.name())
              : variable.scope().isModule() && variable != task.definition().variable();
      if (outside
          && name.isWithin(task.definition().last())
          && !SCRIPT_GLOBALS.contains(name.name())
          && !Guards.neverRuns(snippet, name)
          && reported.add(name.name())) {
        String cause =
            "'"
                + name.name()
                + "' is not defined inside "
                + task.callee().label()
                + ", which runs alone in another interpreter; ";
        if (!imports.offer(snippet, name, task.definition(), OUTSIDE, cause)) {
          snippet.report(
              OUTSIDE, name, cause + "define it inside the function, or pass it as an argument");
        }
      }
    }
  }

  private void checkGlobals(CodeSnippet snippet) {
    Set<String> reported = new HashSet<>();
    for (Syntax name : snippet.tree().all(SyntaxKind.NAME)) {
      if (name.variable() == null
          && !FunctionForms.isTaskDecorator(snippet, name)
          && !isDefined(snippet, name)
          && !isIsolated(name)
          && !Guards.neverRuns(snippet, name)
          && !Guards.expects(name, "NameError")
          && reported.add(name.name())) {
        report(snippet, name);
      }
    }
  }

  private boolean isDefined(CodeSnippet snippet, Syntax name) {
    String text = name.name();
    return PythonNames.isBuiltin(text)
        || file.preambleVariable(text) != null
        || (file.isSetByCodeNode(text) && (name.scope().isDeferred() || !snippet.isPreamble()))
        || (snippet.seesProvidedNames() && file.dag().providedNames().contains(text));
  }

  private boolean isIsolated(Syntax name) {
    Syntax node = name;
    while (!node.isRoot() && !isolatedBodies.contains(node)) {
      node = node.parent();
    }
    return !node.isRoot();
  }

  private void report(CodeSnippet snippet, Syntax name) {
    String text = name.name();
    String cause = "'" + text + "' is not defined; ";
    Syntax function =
        snippet.code() instanceof PythonFunction code && name.isWithin(code.definition().last())
            ? code.definition()
            : null;
    if (file.hoisted(text) != null) {
      snippet.report(
          UNDEFINED.asWarning(),
          name,
          "'"
              + text
              + "' is imported only by another node's code; import it here, or in 'preamble'");
    } else if (function != null && file.dag().catalog().contextKeys().contains(text)) {
      snippet.report(
          UNDEFINED,
          name,
          cause
              + (snippet.isCallback()
                  ? "read it from the context that the callback gets"
                  : "add it to the function's parameters, and Airflow passes it"));
    } else if (!imports.offer(snippet, name, function, UNDEFINED, cause)) {
      snippet.report(UNDEFINED, name, cause + advice(snippet, name));
    }
  }

  private String advice(CodeSnippet snippet, Syntax name) {
    String text = name.name();
    Removal removal = Removals.importPath(text);
    String known = removal != null ? removal.advice() : ADVICE.value(text);
    if (known != null) {
      return known;
    }
    Node node = file.dag().providedNames().node(text);
    if (node != null) {
      return "it is the id of a node: pass its result in 'inputs' as {$output: "
          + node.id()
          + "}, or move shared code to 'preamble'";
    }
    CodeSnippet preamble = file.preamble();
    List<Set<String>> scopes =
        List.of(
            name.scope().names(),
            name.scope().outsideComprehensions().names(),
            snippet.tree().root().scope().names(),
            preamble == null ? Set.<String>of() : preamble.tree().root().scope().names(),
            snippet.seesProvidedNames() ? file.dag().nodesById().keySet() : Set.<String>of(),
            PythonNames.builtins());
    return file.nearest(text, () -> scopes.stream().flatMap(Set::stream).iterator())
        .map(near -> "did you mean '" + near + "'?")
        .orElse(
            "import or define it "
                + (snippet.code() instanceof PythonExpression ? "" : "here or ")
                + "in 'preamble'");
  }
}
