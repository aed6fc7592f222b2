package io.autoair.dagspec.templates;

import static io.autoair.dagspec.reading.Shapes.describe;
import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.finding.Spelling;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One of a template's own inputs.
 *
 * @param fallback its default; missing for a required input
 * @param choices its {@code enum}; empty for any value
 */
record Input(
    String name, Type type, JsonNode fallback, List<JsonNode> choices, @Nullable Pattern pattern) {
  private static final List<String> KEYS =
      List.of("type", "description", "default", "enum", "pattern");
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w{0,63}");

  /** Named as in JSON Schema, and so as in a DAG's params. */
  enum Type {
    STRING,
    INTEGER,
    NUMBER,
    BOOLEAN,
    ARRAY,
    OBJECT;

    boolean takes(JsonNode value) {
      return switch (this) {
        case STRING -> value.isTextual();
        case INTEGER -> value.isIntegralNumber();
        case NUMBER -> value.isNumber();
        case BOOLEAN -> value.isBoolean();
        case ARRAY -> value.isArray();
        case OBJECT -> value.isObject();
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Null after a finding. */
  static @Nullable Input read(JsonNode json, SpecPath path, Findings findings) {
    Type type = EnumUtils.getEnumIgnoreCase(Type.class, json.path("type").asText());
    if (type == null || !NAME.matcher(path.key()).matches()) {
      findings.add(
          TemplateRules.INVALID.at(
              path,
              "an input has a name of letters, digits and underscores, and a type; write {type: string}, or another of "
                  + List.of(Type.values())));
      return null;
    }
    OperatorTemplate.requireKeys(json, KEYS, path, findings);
    JsonNode choices = json.path("enum");
    if (!choices.isMissingNode()
        && (!choices.isArray()
            || choices.isEmpty()
            || !choices.valueStream().allMatch(type::takes))) {
      findings.add(
          TemplateRules.INVALID.at(
              path.child("enum"), "enum lists the allowed values; give some of type " + type));
    }
    Pattern pattern = pattern(json.path("pattern"), type, path.child("pattern"), findings);
    Input input =
        new Input(path.key(), type, json.path("default"), choices.valueStream().toList(), pattern);
    if (json.hasNonNull("default")) {
      input.accepts(input.fallback, false, path.child("default"), findings);
    }
    return input;
  }

  private static @Nullable Pattern pattern(
      JsonNode json, Type type, SpecPath path, Findings findings) {
    if (json.isMissingNode()) {
      return null;
    }
    String cause = "a pattern is text, on an input of type string";
    if (json.isTextual() && type == Type.STRING) {
      try {
        return Pattern.compile(json.textValue());
      } catch (PatternSyntaxException e) {
        cause = "this is no regular expression: " + e.getDescription();
      }
    }
    findings.add(TemplateRules.INVALID.at(path, cause + "; correct or remove it"));
    return null;
  }

  boolean isRestricted() {
    return pattern != null || !choices.isEmpty();
  }

  /** Reports a value that it does not take. {@code inText} says that a text has it inside. */
  boolean accepts(JsonNode value, boolean inText, SpecPath path, Findings findings) {
    Finding refusal = refusal(value, inText, path);
    if (refusal != null) {
      findings.add(refusal);
    }
    return refusal == null;
  }

  private @Nullable Finding refusal(JsonNode value, boolean inText, SpecPath path) {
    if (Placeholders.isTag(value)) {
      return inText || isRestricted()
          ? wrong(
              path,
              "is checked or put into text before the DAG runs, so it takes no tag; write a plain "
                  + type,
              null)
          : null;
    }
    if (!type.takes(value)) {
      return wrong(
          path,
          "is of type "
              + type
              + ", but this is "
              + describe(value)
              + "; write a value of that type",
          meant(value));
    }
    if (!choices.isEmpty()
        && choices.stream().noneMatch(choice -> OperatorTemplate.same(choice, value))) {
      List<String> texts =
          choices.stream().filter(JsonNode::isTextual).map(JsonNode::asText).toList();
      return wrong(
          path,
          "does not take "
              + describe(value)
              + "; use one of "
              + StringUtils.abbreviate(choices.toString(), 400),
          Spelling.nearest(value.asText(), texts).map(TextNode::valueOf).orElse(null));
    }
    if (pattern != null && !pattern.matcher(value.asText()).matches()) {
      return wrong(
          path,
          "does not take "
              + describe(value)
              + "; write a text that matches "
              + quote(pattern.pattern()),
          null);
    }
    return null;
  }

  private @Nullable JsonNode meant(JsonNode value) {
    String text = value.asText().strip();
    return switch (type) {
      case STRING -> value.isNumber() || value.isBoolean() ? TextNode.valueOf(text) : null;
      case INTEGER, NUMBER ->
          text.matches("-?\\d{1,18}") ? LongNode.valueOf(Long.parseLong(text)) : null;
      case BOOLEAN ->
          text.matches("(?i)true|false") ? BooleanNode.valueOf(Boolean.parseBoolean(text)) : null;
      case ARRAY, OBJECT -> null;
    };
  }

  private Finding wrong(SpecPath path, String cause, @Nullable JsonNode fixed) {
    String message = "the input " + quote(name) + " " + cause;
    return fixed == null
        ? TemplateRules.INPUT.at(path, message)
        : TemplateRules.INPUT.at(path, message, PatchOperation.replace(path, fixed));
  }
}
