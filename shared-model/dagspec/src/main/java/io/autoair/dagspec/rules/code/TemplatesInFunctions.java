package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import io.autoair.dagspec.python.SyntaxTree;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Jinja written in a function's body, where nothing renders it. */
final class TemplatesInFunctions {
  static final Rule RULE =
      new Rule(
          "jinja-in-function",
          Severity.WARNING,
          "Airflow renders a task's arguments, not its function, so the code gets the braces as they are.");

  private static final Pattern VARIABLE = Pattern.compile("\\{\\{\\s*+(\\w++)");

  /** Signs that the function renders the text, or hands it to something that does. */
  private static final Pattern RENDERS =
      Pattern.compile("(?i)render|template|jinja|\\.format\\(|\\.replace\\(");

  private TemplatesInFunctions() {}

  static void check(TaskFunction task) {
    SyntaxTree tree = task.snippet().tree();
    if (task.calling().result() == Calling.Result.COMMAND
        || !tree.text().contains("{{")
        || RENDERS.matcher(tree.text()).find()) {
      return;
    }
    for (Syntax text : tree.all(SyntaxKind.STRING)) {
      Matcher variable = VARIABLE.matcher(text.name());
      if (text.isWithin(task.definition())
          && !text.parent().isBareString()
          && variable.find()
          && task.snippet().dag().catalog().contextKeys().contains(variable.group(1))) {
        task.snippet()
            .report(
                RULE,
                text,
                "Jinja is not rendered inside a function; take '"
                    + variable.group(1)
                    + "' as a parameter and put it in with an f-string");
      }
    }
  }
}
