package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.python.PythonNames;
import io.autoair.dagspec.python.Scope;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import io.autoair.dagspec.python.Variable;
import org.jspecify.annotations.Nullable;

/** A variable that is read before anything can have set it. */
final class UnassignedVariables {
  static final Rule RULE =
      new Rule(
          "used-before-assignment",
          Severity.ERROR,
          "A name that a function assigns anywhere is local in all of it, so reading it first raises UnboundLocalError even when a global has that name.");

  private UnassignedVariables() {}

  static void check(CodeSnippet snippet) {
    for (Syntax node : snippet.tree().nodes()) {
      Variable variable = node.variable();
      if (variable != null
          && variable.definitions().get(0) == node
          && !node.is(SyntaxKind.PARAMETER)) {
        Syntax read =
            !variable.reads().isEmpty() && variable.reads().get(0).precedes(node)
                ? variable.reads().get(0)
                : node.isChildOf(SyntaxKind.AUGMENTED_ASSIGN, 1) ? node : null;
        if (read != null && isCertain(snippet, variable, read)) {
          boolean shadows =
              !variable.scope().isModule()
                  && (snippet.file().preambleVariable(node.name()) != null
                      || snippet.tree().root().scope().variable(node.name()) != null);
          snippet.report(
              RULE,
              read,
              "'"
                  + node.name()
                  + "' is read before line "
                  + node.line()
                  + " sets it; "
                  + (shadows
                      ? "that line hides the global of the same name, so rename the local variable or declare it 'global'"
                      : "give it a value first"));
        }
      }
    }
  }

  private static boolean isCertain(CodeSnippet snippet, Variable variable, Syntax read) {
    Scope scope = variable.scope();
    // Any other text may have set a global before a code node runs.
    boolean fresh =
        scope.isFunction()
            || (scope.isModule()
                && snippet.isPreamble()
                && !PythonNames.isBuiltin(read.name())
                && !snippet.tree().hasStarImport());
    if (!fresh
        || read.scope() != scope
        || Guards.neverRuns(snippet, read)
        || Guards.expects(read, "NameError", "UnboundLocalError")) {
      return false;
    }
    Syntax loop = repeatedWith(read);
    for (Syntax definition : variable.definitions()) {
      boolean setsAfresh = !definition.isChildOf(SyntaxKind.AUGMENTED_ASSIGN, 1);
      if (setsAfresh
          && (definition.scope() != scope
              || (loop != null
                  && definition.isWithin(loop)
                  && !read.isWithin(definition.parent())))) {
        return false;
      }
    }
    return true;
  }

  /** The outermost loop that may come back to the read. */
  private static @Nullable Syntax repeatedWith(Syntax read) {
    Syntax loop = null;
    for (Syntax node = read; node != read.scope().owner() && !node.isRoot(); node = node.parent()) {
      if (node.parent().is(SyntaxKind.WHILE)
          || (node.parent().is(SyntaxKind.FOR) && !node.isChildOf(SyntaxKind.FOR, 0))) {
        loop = node.parent();
      }
    }
    return loop;
  }
}
