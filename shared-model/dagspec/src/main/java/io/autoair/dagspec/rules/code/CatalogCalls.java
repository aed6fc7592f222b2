package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.Parameter;
import io.autoair.dagspec.catalog.Removal;
import io.autoair.dagspec.catalog.Removals;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operators that code constructs, against the catalog. */
final class CatalogCalls {
  static final Rule RULE =
      new Rule(
          "operator-call-arguments",
          Severity.ERROR,
          "An operator refuses arguments that are unknown, missing or given by position, in code as in a node.");

  /** What places a task, which a node says in other ways and the catalog so leaves out. */
  static final Set<String> PLACEMENT = Set.of("task_id", "dag", "task_group");

  private CatalogCalls() {}

  static boolean isOperator(@Nullable CatalogClass type) {
    return type != null
        && (type.kind() == CatalogClass.Kind.OPERATOR || type.kind() == CatalogClass.Kind.SENSOR);
  }

  static void check(CodeSnippet snippet) {
    for (Syntax call : snippet.tree().all(SyntaxKind.CALL)) {
      CatalogClass type = snippet.constructed(call);
      if (type != null && isOperator(type) && !Guards.neverRuns(snippet, call)) {
        CallArguments given = CallArguments.of(call);
        if (given.positional() > 0) {
          snippet.report(
              RULE,
              call,
              type.name() + " takes no positional arguments; name each one, as in task_id=...");
        } else if (checkKeywords(snippet, type, given) && !given.open()) {
          checkRequired(snippet, call, type, given.keywords().keySet());
        }
      }
    }
  }

  /** Returns whether all are known. */
  private static boolean checkKeywords(
      CodeSnippet snippet, CatalogClass type, CallArguments given) {
    boolean known = true;
    for (Syntax keyword : given.keywords().values()) {
      String name = keyword.name();
      if (type.parameters().containsKey(name)
          || PLACEMENT.contains(name)
          || type.acceptsAnyKeyword()) {
        continue;
      }
      Removal removal = Removals.argument(type, name);
      if (removal == null || !removal.stillWorks()) {
        known = false;
        String right =
            removal != null
                ? removal.replacement()
                : snippet.file().nearest(name, type.parameters().keySet()).orElse(null);
        String advice =
            removal != null
                ? removal.advice()
                : right != null ? "did you mean '" + right + "'?" : "remove it";
        snippet.report(
            RULE,
            keyword,
            type.name() + " has no argument '" + name + "'; " + advice,
            right == null ? CodeSnippet.NO_FIX : snippet.renamingKeyword(keyword, right));
      }
    }
    return known;
  }

  private static void checkRequired(
      CodeSnippet snippet, Syntax call, CatalogClass type, Set<String> given) {
    Node node = snippet.node();

    if (node == null
        || snippet.dag().value("default_args").isUnknown()
        || call.scope().isDeferred()
        || call.child(0).name().equals("partial")) {
      return;
    }
    Stream.concat(
            Stream.of("task_id"),
            type.parameters().values().stream().filter(Parameter::required).map(Parameter::name))
        .filter(
            name ->
                !given.contains(name)
                    && !node.defaults().containsKey(name)
                    && !snippet.dag().defaults().containsKey(name))
        .filter(name -> !snippet.tree().text().contains("default_args"))
        // A few operators make up a task_id of their own.
        .forEach(
            name ->
                snippet.report(
                    name.equals("task_id") ? RULE.asWarning() : RULE,
                    call,
                    type.name() + " needs '" + name + "'; add it to the call"));
  }
}
