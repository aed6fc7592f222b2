package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.List;
import java.util.regex.Pattern;

/** What some classes demand of the function that they are given. */
final class Callables {
  private static final Pattern DOTTED_PATH = Pattern.compile("[A-Za-z_]\\w*+(\\.[A-Za-z_]\\w*+)*+");

  private Callables() {}

  /** Its source is copied into a script for another interpreter, which calls it by name. */
  static void portable(Call call, Argument argument, List<String> none) {
    Value value = argument.value();
    if (value instanceof Value.Instance
        || (value instanceof Value.Expression expression
            && expression.code().value().is(SyntaxKind.LAMBDA))) {
      call.refuse(
          argument.path(), "only a def can run in another interpreter; give {$function: source}");
    } else if (value instanceof Value.Function function
        && function.code().definition().last().scope().yields()) {
      call.refuse(
          argument.path(),
          "a generator cannot run in another interpreter; return a list in place of yield");
    }
  }

  static void empty(Call call, Argument argument, List<String> none) {
    if (argument.value() instanceof Value.Function function) {
      Syntax definition = function.code().definition();
      if (definition.isAsync()
          || !definition.last().children().stream().allMatch(Callables::doesNothing)) {
        call.refuse(
            argument.path(),
            "a stub is written in another language; make it a plain def whose body is pass");
      }
    }
  }

  private static boolean doesNothing(Syntax statement) {
    return statement.is(SyntaxKind.PASS)
        || (statement.is(SyntaxKind.EXPRESSION)
            && (statement.child(0).is(SyntaxKind.STRING)
                || statement.child(0).is(SyntaxKind.CONSTANT, "ellipsis")));
  }

  static void awaitable(Call call, Argument argument, List<String> none) {
    String path = Literals.text(argument);
    if (path != null && !DOTTED_PATH.matcher(path.strip()).matches()) {
      call.refuse(
          argument.path(), quote(path) + " is not an import path; write one such as alerts.notify");
    } else if (argument.value() instanceof Value.Instance) {
      call.refuse(
          argument.path(),
          "the callback takes a notifier's class, not an instance; write {$expr: ClassName} and put its arguments in kwargs");
    } else if (argument.value() instanceof Value.Function function) {
      if (!function.code().definition().isAsync()) {
        call.refuse(
            argument.path(),
            "the callback is awaited; define it with async def, in a module that the triggerer can import");
      } else {
        call.warn(
            argument.path(),
            "the triggerer imports the callback by name, and cannot import a DAG file; move it to a plugin and give its path");
      }
    }
  }
}
