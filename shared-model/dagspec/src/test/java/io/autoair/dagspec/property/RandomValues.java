package io.autoair.dagspec.property;

import static io.autoair.dagspec.property.Dice.JSON;
import static io.autoair.dagspec.property.Dice.tag;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.Parameter;
import io.autoair.dagspec.catalog.ValueType;
import io.autoair.dagspec.catalog.ValueType.Form;
import io.autoair.dagspec.catalog.ValueType.Kind;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Supplier;

/** Values of a plan, for any parameter of the catalog. */
final class RandomValues {
  private static final JsonNode SAMPLES = Dice.INGREDIENTS.get("arguments");
  private static final int DEEPEST = 2;

  private final Dice dice;
  private int depth;

  RandomValues(Dice dice) {
    this.dice = dice;
  }

  /** The required arguments, about half of the class's own, and a few of every task's. */
  ObjectNode arguments(CatalogClass type) {
    ObjectNode arguments = JSON.objectNode();
    for (Parameter parameter : type.parameters().values()) {
      int rarity = parameter.declaredBy().startsWith("Base") ? 20 : 5;
      if (!isNeverSet(parameter) && (parameter.required() || dice.oneIn(rarity))) {
        arguments.set(parameter.name(), of(parameter));
      }
    }
    return arguments;
  }

  static boolean isNeverSet(Parameter parameter) {
    return SAMPLES.has(parameter.name()) && SAMPLES.get(parameter.name()).isEmpty();
  }

  static boolean isFree(Parameter parameter) {
    return !SAMPLES.has(parameter.name());
  }

  JsonNode of(Parameter parameter) {
    if (parameter.name().equals("python_callable")) {
      return function("");
    }
    return isFree(parameter) ? of(parameter.type()) : dice.among(SAMPLES.get(parameter.name()));
  }

  JsonNode instance(CatalogClass type) {
    return tag("$new", dice.oneIn(2) ? type.name() : type.path()).set("args", arguments(type));
  }

  JsonNode moment(String tag) {
    return tag(
        tag,
        LocalDateTime.of(2026, 1 + dice.below(12), 10, 0, 0)
            .plusSeconds(dice.oneIn(2) ? 0 : dice.below(86_400)));
  }

  /** A function whose result cannot be told from its source, so that it suits any operator. */
  String source(String parameters) {
    String start = dice.among(List.of("", "# {{ é\n    "));
    String text = dice.among(List.of("\"1\"", "\"2\"", "\"\"\"one\n  two\nlines\"\"\""));
    return "def %s(%s):\n    %sreturn %s.partition(\"-\")[0]\n"
        .formatted(dice.word("function_names"), parameters, start, text);
  }

  private JsonNode function(String parameters) {
    return tag("$function", source(parameters));
  }

  JsonNode of(ValueType type) {
    List<Form> forms =
        type.forms().stream()
            .filter(
                form ->
                    form.kind() != Kind.INSTANCE
                        || form.className().matches(".*(Asset|AssetAlias|Notifier)"))
            .toList();
    Form form = dice.among(forms);
    return switch (form.kind()) {
      case ANY -> anything();
      case NONE -> JSON.nullNode();
      case STRING -> JSON.textNode(dice.text());
      case INTEGER -> JSON.numberNode(1 + dice.below(100));
      case NUMBER -> JSON.numberNode(dice.among(List.of(0.5, 30.0, 1e-7, 12345678.9)));
      case BOOLEAN -> JSON.booleanNode(dice.oneIn(2));
      case DATETIME -> moment("$moment");
      case TIME -> tag("$clock", LocalTime.ofSecondOfDay(dice.below(1440) * 60L));
      case DURATION -> tag("$span", dice.among(List.of(1, 90, 300, 5400, 90_061, 172_800)));
      case CHOICE -> tag("$choice", dice.among(form.choices()));
      case LIST, SET, TUPLE -> list(() -> of(form.item()));
      case MAP -> map(() -> of(form.item()));
      case CALLABLE -> function("*args");
      case INSTANCE -> instanceOf(form.className());
    };
  }

  private JsonNode instanceOf(String className) {
    if (className.endsWith("Notifier")) {
      return instance(Catalog.bundled().named("SmtpNotifier").get(0));
    }
    String uri = dice.word("uris");
    if (className.endsWith("Alias") || dice.oneIn(4)) {
      return tag("$new", className).set("args", tag("name", uri));
    }
    return tag(dice.oneIn(2) ? "$uri" : "$asset", uri);
  }

  JsonNode anything() {
    return switch (dice.below(depth < DEEPEST ? 11 : 9)) {
      case 0 -> JSON.nullNode();
      case 1 -> JSON.booleanNode(dice.oneIn(2));
      case 2 -> JSON.numberNode(dice.among(List.of(0L, -1L, Long.MAX_VALUE)));
      case 3 -> JSON.numberNode(dice.among(List.of(-0.25, 1e21, 1e-9)));
      case 4 -> dice.oneIn(2) ? moment("$datetime") : tag("$timedelta", 3600);
      case 5 -> tag("$literal", tag("$output", dice.text()));
      case 9 -> list(this::anything);
      case 10 -> map(this::anything);
      default -> JSON.textNode(dice.text());
    };
  }

  ArrayNode list(Supplier<JsonNode> item) {
    ArrayNode list = JSON.arrayNode();
    depth++;
    for (int left = 1 + dice.below(3); left > 0; left--) {
      list.add(item.get());
    }
    depth--;
    return list;
  }

  private ObjectNode map(Supplier<JsonNode> item) {
    ObjectNode map = JSON.objectNode();
    list(item).forEach(value -> map.set(dice.text(), value));
    return map;
  }
}
