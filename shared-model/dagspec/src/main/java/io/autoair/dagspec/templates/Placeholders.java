package io.autoair.dagspec.templates;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a template's arguments take its inputs: as a whole value, or inside a text. */
final class Placeholders {
  private static final Pattern IN_TEXT = Pattern.compile("\\{\\{\\s*+inputs\\.(\\w++)\\s*+}}");

  /** Python, a class's name and a literal stay as written, so no input ever becomes code. */
  private static final Set<String> KEPT = Set.of("$expr", "$function", "$new", "$literal");

  /** One place, in the operator's argument of this name. */
  record Use(String input, String argument, boolean inText) {}

  private Placeholders() {}

  static boolean isTag(JsonNode value) {
    return value.isObject()
        && value.propertyStream().anyMatch(entry -> entry.getKey().startsWith("$"));
  }

  /** The input that this whole value stands for. */
  static @Nullable String whole(JsonNode value) {
    return value.size() == 1 ? value.path("$input").textValue() : null;
  }

  static List<Use> uses(JsonNode arguments) {
    List<Use> uses = new ArrayList<>();
    arguments.forEachEntry(
        (argument, value) ->
            fill(
                value,
                (input, inText) -> {
                  uses.add(new Use(input, argument, inText));
                  return NullNode.getInstance();
                }));
    return uses;
  }

  /** {@code inputs} is asked for each place, with whether it lies in a text. */
  static JsonNode fill(JsonNode value, BiFunction<String, Boolean, JsonNode> inputs) {
    String whole = whole(value);
    if (whole != null) {
      return inputs.apply(whole, false);
    }
    if (value instanceof ObjectNode object) {
      ObjectNode filled = object.objectNode();
      object.forEachEntry(
          (key, item) -> filled.set(key, KEPT.contains(key) ? item : fill(item, inputs)));
      return filled;
    }
    if (value instanceof ArrayNode list) {
      ArrayNode filled = list.arrayNode();
      list.forEach(item -> filled.add(fill(item, inputs)));
      return filled;
    }
    return value.isTextual()
        ? TextNode.valueOf(
            IN_TEXT
                .matcher(value.textValue())
                .replaceAll(
                    found -> Matcher.quoteReplacement(inputs.apply(found.group(1), true).asText())))
        : value;
  }
}
