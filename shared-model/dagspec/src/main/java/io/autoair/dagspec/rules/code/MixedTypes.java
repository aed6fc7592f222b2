package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.Set;

/** Text added to something that is not text. */
final class MixedTypes {
  static final Rule RULE =
      new Rule(
          "text-plus-other-type",
          Severity.ERROR,
          "Python raises TypeError when text is added to a number, a date or a collection.");

  private static final Set<String> NOT_TEXT =
      Set.of(
          "int",
          "float",
          "bool",
          "bytes",
          "list",
          "tuple",
          "dict",
          "set",
          "date",
          "datetime",
          "Path",
          "UUID",
          Results.NONE);

  private MixedTypes() {}

  static void check(CodeSnippet snippet) {
    for (Syntax sum : snippet.tree().all(SyntaxKind.OPERATION)) {
      String left = sum.name().equals("Add") ? Results.type(snippet, sum.child(0)) : null;
      String right = left == null ? null : Results.type(snippet, sum.last());
      String other = "str".equals(left) ? right : "str".equals(right) ? left : null;
      if (other != null && NOT_TEXT.contains(other) && !Guards.neverRuns(snippet, sum)) {
        snippet.report(
            RULE,
            sum,
            "text cannot be added to "
                + Results.describe(other)
                + "; use an f-string, or convert one of them");
      }
    }
  }
}
