package io.autoair.dagspec.rules.code;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Python expressions as a spec would write them. What is not plain to see stays an {@code $expr}.
 */
final class Constants {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  /** A name that nothing defines, so that no rule can tell its type. */
  private static final String UNKNOWN = "_unknown_";

  private static final Pattern CONVERSION = Pattern.compile("(![ra]|=)\\s*}");

  private Constants() {}

  static JsonNode of(CodeSnippet snippet, Syntax expression) {
    JsonNode known =
        switch (expression.kind()) {
          case STRING, NAME, FORMATTED -> text(snippet, expression);
          case CONSTANT -> scalar(snippet.tree().text(expression));
          case ATTRIBUTE -> triggerRule(snippet, expression);
          case LIST -> list(snippet, expression);
          case DICT -> dict(snippet, expression);
          case CALL -> instance(snippet, expression);
          default -> null;
        };
    if (known != null) {
      return known;
    }
    // A function of the preamble has the same name wherever the value stands.
    Syntax name = expression.is(SyntaxKind.CALL) ? expression.child(0) : expression;
    boolean global =
        name.is(SyntaxKind.NAME) && name.variable() == null && snippet.callee(name) != null;
    String source = !global ? UNKNOWN : name == expression ? name.name() : name.name() + "(...)";
    return JSON.objectNode().put("$expr", source);
  }

  /** The keyword arguments of a call; null if it may have others. */
  static @Nullable ObjectNode keywords(CodeSnippet snippet, Syntax call) {
    CallArguments given = CallArguments.of(call);
    if (given.open()) {
      return null;
    }
    ObjectNode keywords = JSON.objectNode();
    given.keywords().forEach((name, keyword) -> keywords.set(name, of(snippet, keyword.child(0))));
    return keywords;
  }

  private static @Nullable JsonNode text(CodeSnippet snippet, Syntax expression) {
    if (!expression.is(SyntaxKind.FORMATTED)) {
      Syntax value = snippet.resolve(expression);
      return value.is(SyntaxKind.STRING) ? JSON.textNode(value.name()) : null;
    }
    StringBuilder text = new StringBuilder();
    for (Syntax part : expression.children()) {
      boolean plain = part.is(SyntaxKind.GROUP) && !part.last().isPresent();
      Syntax value = plain ? snippet.resolve(part.child(0)) : part;
      if (!value.is(SyntaxKind.STRING)) {
        return null;
      }
      text.append(value.name());
    }
    // The tree does not keep a conversion, which adds quotes.
    return CONVERSION.matcher(snippet.tree().text(expression)).find()
        ? null
        : JSON.textNode(text.toString());
  }

  private static @Nullable JsonNode scalar(String source) {
    return switch (source) {
      case "None" -> JSON.nullNode();
      case "True", "False" -> JSON.booleanNode(source.equals("True"));
      default ->
          source.length() < 18 && source.chars().allMatch(Character::isDigit)
              ? JSON.numberNode(Long.parseLong(source))
              : null;
    };
  }

  private static @Nullable JsonNode triggerRule(CodeSnippet snippet, Syntax attribute) {
    String owner = snippet.importPath(attribute.child(0));
    return owner != null && owner.startsWith("airflow.") && owner.endsWith(".TriggerRule")
        ? JSON.textNode(attribute.name().toLowerCase(Locale.ROOT))
        : null;
  }

  private static JsonNode list(CodeSnippet snippet, Syntax list) {
    ArrayNode items = JSON.arrayNode();
    for (Syntax item : list.children()) {
      if (item.is(SyntaxKind.STARRED)) {
        return of(snippet, item);
      }
      items.add(of(snippet, item));
    }
    return items;
  }

  private static @Nullable JsonNode dict(CodeSnippet snippet, Syntax dict) {
    ObjectNode entries = JSON.objectNode();
    for (int i = 0; i < dict.size(); i += 2) {
      Syntax key = dict.child(i);
      // In a spec these keys make a tag or a Param.
      if (!key.is(SyntaxKind.STRING)
          || key.name().startsWith("$")
          || key.name().equals("type")
          || key.name().equals("default")) {
        return null;
      }
      entries.set(key.name(), of(snippet, dict.child(i + 1)));
    }
    return entries;
  }

  /** A {@code Param} or a cron timetable, whose first argument may go by position. */
  private static @Nullable JsonNode instance(CodeSnippet snippet, Syntax call) {
    CatalogClass type = snippet.constructed(call);
    if (type == null || !(type.isA("Param") || type.parameters().containsKey("cron"))) {
      return null;
    }
    ObjectNode arguments = keywords(snippet, call);
    int positional = CallArguments.of(call).positional();
    if (arguments == null || positional > 1) {
      return null;
    }
    if (positional == 1) {
      arguments.set(type.isA("Param") ? "default" : "cron", of(snippet, call.child(1)));
    }
    return JSON.objectNode().put("$new", type.path()).set("args", arguments);
  }
}
