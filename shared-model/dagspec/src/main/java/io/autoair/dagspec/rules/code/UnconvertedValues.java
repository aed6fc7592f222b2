package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.python.PythonExpression;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.Set;

/** Values that reach Airflow as the code wrote them, and that it refuses for their type. */
final class UnconvertedValues {
  static final Rule RULE =
      new Rule(
          "wrong-type-in-code",
          Severity.ERROR,
          "Nothing converts a value that Python gives: execution_timeout must be a timedelta, and expand needs a list, a dict or an output.");

  private static final String TIMEOUT = "execution_timeout";
  private static final Set<String> SCALARS = Set.of("str", "int", "float", "bool");

  private UnconvertedValues() {}

  static void check(CodeSnippet snippet) {
    if (snippet.code() instanceof PythonExpression expression) {
      if (snippet.argumentName().equals(TIMEOUT)) {
        checkTimeout(snippet, expression.value());
      } else if (snippet.node() != null
          && snippet.path().parent().parent().key().equals("expand")
          && snippet.path().parent().parent().parent() == snippet.node().path()) {
        checkMapped(snippet, expression.value(), snippet.path().parent().key());
      }
    }
    for (Syntax call : snippet.tree().all(SyntaxKind.CALL)) {
      Syntax timeout = call.argument(-1, TIMEOUT);
      if (timeout != null && CatalogCalls.isOperator(snippet.constructed(call))) {
        checkTimeout(snippet, timeout);
      }
      if (call.child(0).is(SyntaxKind.ATTRIBUTE, "expand")
          && isMappable(snippet, call.child(0).child(0))) {
        CallArguments.of(call)
            .keywords()
            .forEach((name, keyword) -> checkMapped(snippet, keyword.child(0), name));
      }
    }
  }

  private static boolean isMappable(CodeSnippet snippet, Syntax owner) {
    Callee function = snippet.callee(owner);
    return function != null
        ? function.isTask()
        : owner.is(SyntaxKind.CALL) && owner.child(0).is(SyntaxKind.ATTRIBUTE, "partial");
  }

  private static void checkTimeout(CodeSnippet snippet, Syntax value) {
    if (isScalar(snippet, value)) {
      snippet.report(
          RULE,
          value,
          "in Python, '" + TIMEOUT + "' takes a timedelta; write timedelta(seconds=...)");
    }
  }

  private static void checkMapped(CodeSnippet snippet, Syntax value, String name) {
    if (isScalar(snippet, value)) {
      snippet.report(
          RULE,
          value,
          "expand takes a list, a dict or a task's output, but '"
              + name
              + "' is one value; move it to partial(), which for a node is its args or inputs");
    }
  }

  private static boolean isScalar(CodeSnippet snippet, Syntax value) {
    if (value.is(SyntaxKind.OPERATION, "Mult")) {
      return isScalar(snippet, value.child(0)) && isScalar(snippet, value.last());
    }
    String type = Results.type(snippet, value);
    return type != null && SCALARS.contains(type);
  }
}
