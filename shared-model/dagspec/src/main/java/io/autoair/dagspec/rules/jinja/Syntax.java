package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.jinja.Reference;
import io.autoair.dagspec.jinja.SyntaxError;
import io.autoair.dagspec.jinja.Template;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Templates that Jinja cannot read, often because the braces are meant for another program. */
final class Syntax {
  static final Rule RULE =
      new Rule(
          "template-syntax",
          Severity.ERROR,
          "Airflow loads the DAG, and the task then fails when Jinja cannot read its template.");

  private static final int MOST_REPAIRS = 10;

  /** Compiled only once a template is at fault. */
  private static final class Patterns {
    /** A raw block, to be left alone; or Bash's length of a variable; or a Go template's action. */
    static final Pattern FOREIGN =
        Pattern.compile(
            "(?s)(?<raw>\\{%[-+]?\\s*+raw\\b.*?(?:endraw|\\z))|\\$\\{#[^{}\\n]*+}"
                + "|\\{\\{-?\\s*+(?:(?:[a-zA-Z]++ ++)?[.$][^{}]*+|(?:printf|index|template) [^{}]*+"
                + "|(?:end|else|println)\\s*+-?)}}");

    static final Pattern SHORT_CLOSER = Pattern.compile("}(?: *})?");
  }

  private Syntax() {}

  /** The finding for a template that is not Jinja; null for one that is. */
  static @Nullable Finding check(String source, Template template, Scope scope, SpecPath path) {
    SyntaxError error = template.error() == null ? goAction(source, template) : template.error();
    if (error == null) {
      return null;
    }
    String message = explanation(source, error);
    String repaired = repaired(source, error);
    Rule rule = scope.graded(RULE, true);
    return (repaired == null
            ? rule.at(path, message)
            : rule.at(path, message, PatchOperation.replace(path, repaired)))
        .onLine(Template.line(source, error.offset()));
  }

  /** Go's {@code {{json .State}}} happens to parse, as an attribute of an undefined variable. */
  private static @Nullable SyntaxError goAction(String source, Template template) {
    for (Reference reference : template.references()) {
      if (source.startsWith(" .", reference.variable().end())
          && Vocabulary.GO_FUNCTIONS.contains(reference.variable().text())) {
        int tag = reference.variable().start() - 2;
        while (tag > 0 && " -".indexOf(source.charAt(tag + 1)) >= 0) {
          tag--;
        }
        if (source.startsWith("{{", tag) && isForeign(source, tag)) {
          return new SyntaxError(tag, tag, "");
        }
      }
    }
    return null;
  }

  private static boolean isForeign(String source, int tag) {
    int start = source.startsWith("${#", tag - 1) ? tag - 1 : tag;
    Matcher foreign = Patterns.FOREIGN.matcher(source).region(start, source.length());
    return foreign.lookingAt() && foreign.group("raw") == null;
  }

  private static String explanation(String source, SyntaxError error) {
    if (!isForeign(source, error.tagStart())) {
      return "Jinja cannot read this template: "
          + error.message()
          + " (braces that are meant literally go between {% raw %} and {% endraw %})";
    }
    return (source.startsWith("{#", error.tagStart())
            ? "Jinja reads the {# of Bash's ${#...} as the start of a comment"
            : "Jinja takes this Go template for one of its own")
        + "; put it between {% raw %} and {% endraw %}";
  }

  /** The template with every error mended, if each has one clear repair. */
  private static @Nullable String repaired(String source, SyntaxError first) {
    String text = source;
    SyntaxError error = first;
    for (int repairs = 0; error != null; repairs++) {
      Matcher closer = Patterns.SHORT_CLOSER.matcher(text).region(error.offset(), text.length());
      if (repairs == MOST_REPAIRS) {
        return null;
      } else if (isForeign(text, error.tagStart())) {
        text =
            Patterns.FOREIGN
                .matcher(text)
                .replaceAll(found -> found.group(1) == null ? "{% raw %}$0{% endraw %}" : "$0");
      } else if (closer.lookingAt()) {
        String whole = text.startsWith("{%", error.tagStart()) ? "%}" : "}}";
        text = text.substring(0, closer.start()) + whole + text.substring(closer.end());
      } else {
        return null;
      }
      error = Template.read(text).error();
    }
    return text;
  }
}
