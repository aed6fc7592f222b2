package io.autoair.dagspec.python;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What CPython's compiler refuses although the grammar allows it. */
final class CompilerChecks {
  /** CPython's own limit is 20, and a code node starts inside the DAG's {@code with} block. */
  private static final int MAX_NESTED_BLOCKS = 19;

  private static final int MAX_DIGITS = 4300;

  private static final Set<String> FUTURE_FEATURES =
      Set.of(
          "annotations",
          "absolute_import",
          "division",
          "generator_stop",
          "generators",
          "nested_scopes",
          "print_function",
          "unicode_literals",
          "with_statement");

  private CompilerChecks() {}

  /** The parser's symbol table finds the mistakes in these rarer forms, at twice the cost. */
  static boolean needsSymbolTable(SyntaxTree tree) {
    return tree.has(SyntaxKind.DECLARATION)
        || tree.has(SyntaxKind.WALRUS)
        || tree.has(SyntaxKind.YIELD)
        || tree.has(SyntaxKind.AWAIT)
        || tree.has(SyntaxKind.TYPE_ALIAS);
  }

  static void check(SyntaxTree tree) throws PythonSyntaxException {
    for (Syntax node : tree.nodes()) {
      String mistake = mistake(node, tree);
      if (mistake != null) {
        throw new PythonSyntaxException(mistake, node);
      }
    }
  }

  private static @Nullable String mistake(Syntax node, SyntaxTree tree) {
    return switch (node.kind()) {
      case RETURN -> misplacedReturn(node);
      case BREAK, CONTINUE -> misplacedJump(node);
      case YIELD ->
          !node.scope().isFunction()
              ? "'yield' is outside a function"
              : node.name().equals("from") && node.scope().owner().isAsync()
                  ? "an async function cannot use 'yield from'; loop and yield"
                  : null;
      case AWAIT -> outsideAsync(node, "await");
      case CLAUSE -> node.isAsync() ? outsideAsync(node, "async for") : null;
      case FOR, WITH, WHILE, TRY -> misplacedBlock(node);
      case HANDLER ->
          !node.child(0).isPresent() && node != node.parent().last()
              ? "a bare 'except:' must come last"
              : null;
      case PARAMETER, TARGET, FUNCTION, CLASS -> badBinding(node);
      case KEYWORD -> badBinding(node);
      case ATTRIBUTE -> node.isAssigned() ? badBinding(node) : null;
      case CALL, GROUP, PATTERN -> repeatedKeyword(node);
      case CONSTANT ->
          node.name().equals("int") && node.endColumn() - node.column() > MAX_DIGITS
              ? "the number has more than " + MAX_DIGITS + " digits"
              : null;
      case STARRED -> misplacedStar(node);
      case IMPORTED -> badImport(node, tree);
      case CASE -> CasePatterns.mistake(node);
      default -> null;
    };
  }

  private static @Nullable String misplacedReturn(Syntax node) {
    Scope scope = node.scope();
    if (!scope.isFunction()) {
      return "'return' is outside a function";
    }
    return scope.yields && scope.owner().isAsync() && node.child(0).isPresent()
        ? "an async generator cannot return a value"
        : misplacedJump(node);
  }

  private static @Nullable String misplacedJump(Syntax jump) {
    boolean returns = jump.is(SyntaxKind.RETURN);
    String word = returns ? "return" : jump.is(SyntaxKind.BREAK) ? "break" : "continue";
    for (Syntax node = jump; node != jump.scope().owner(); node = node.parent()) {
      Syntax parent = node.parent();
      if (parent.is(SyntaxKind.TRY, "*") && node == parent.child(1)) {
        return "'" + word + "' cannot leave an 'except*' block";
      }
      if (!returns
          && (parent.is(SyntaxKind.FOR) || parent.is(SyntaxKind.WHILE))
          && node != parent.last()) {
        return null;
      }
    }
    return returns ? null : "'" + word + "' is outside a loop";
  }

  private static @Nullable String outsideAsync(Syntax node, String word) {
    Scope scope = node.scope();
    while (scope.parent != null && scope.owner().is(SyntaxKind.COMPREHENSION)) {
      if (scope.owner().name().equals("generator")) {
        return null;
      }
      scope = scope.parent;
    }
    return scope.owner().isAsync()
        ? null
        : "'"
            + word
            + "' is outside an async function; put it in an 'async def' and call that with asyncio.run()";
  }

  private static @Nullable String misplacedBlock(Syntax block) {
    int depth = 0;
    for (Syntax node = block; node != block.scope().owner(); node = node.parent()) {
      depth +=
          switch (node.kind()) {
            case FOR, WHILE, TRY, HANDLER -> 1;
            case WITH -> node.size() - 1;
            default -> 0;
          };
    }
    if (depth > MAX_NESTED_BLOCKS) {
      return "too many loops, 'with' and 'try' blocks are nested; move the inner ones to a function";
    }
    return block.isAsync()
        ? outsideAsync(block, block.is(SyntaxKind.FOR) ? "async for" : "async with")
        : null;
  }

  private static @Nullable String badBinding(Syntax node) {
    if (node.name().equals("__debug__")) {
      return "'__debug__' cannot be assigned";
    }
    Variable variable = node.variable();
    boolean parameter =
        node.is(SyntaxKind.PARAMETER)
            || (node.scope().owner() == node.parent() && node.parent().is(SyntaxKind.GROUP));
    return parameter && variable != null && variable.definitions.get(0) != node
        ? "the parameter '" + node.name() + "' is repeated; rename or remove one"
        : null;
  }

  private static @Nullable String repeatedKeyword(Syntax call) {
    if (call.size() < 2 || !call.child(call.size() - 2).is(SyntaxKind.KEYWORD)) {
      return null;
    }
    Set<String> seen = new HashSet<>();
    for (Syntax argument : call.children()) {
      if (argument.is(SyntaxKind.KEYWORD)
          && !argument.name().isEmpty()
          && !seen.add(argument.name())) {
        return "the keyword argument '" + argument.name() + "' is repeated; remove one";
      }
    }
    return null;
  }

  private static @Nullable String misplacedStar(Syntax star) {
    Syntax parent = star.parent();
    return switch (parent.kind()) {
      case CALL, SET, PARAMETER -> null;
      case GROUP ->
          parent.parent().is(SyntaxKind.CLASS) ? null : "a starred expression cannot be formatted";
      case LIST, TUPLE, PATTERN ->
          (parent.is(SyntaxKind.PATTERN) || star.isAssigned())
                  && parent.children().stream().filter(item -> item.is(SyntaxKind.STARRED)).count()
                      > 1
              ? "only one target can be starred"
              : null;
      default -> "a starred expression must be in a list, a tuple or a call";
    };
  }

  private static @Nullable String badImport(Syntax node, SyntaxTree tree) {
    Import imported = node.imported();
    if (imported.isStar() && !node.scope().isModule()) {
      return "'import *' works only at the top of a file; import each name";
    }
    if (imported.name() == null || !imported.module().equals("__future__")) {
      return badBinding(node);
    }
    if (!FUTURE_FEATURES.contains(imported.name())) {
      return "__future__ has no feature '" + imported.name() + "'";
    }
    return LeadingImports.of(tree).contains(node.parent())
        ? null
        : "an import from __future__ must come before all other code";
  }
}
