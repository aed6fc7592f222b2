package io.autoair.dagspec.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.PackagedText;
import io.autoair.dagspec.reading.SpecReader;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Seeded choices, and the ingredients to choose from. */
final class Dice {
  static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  static final JsonNode INGREDIENTS = table("ingredients.yaml");

  private final Random random;

  Dice(long seed) {
    random = new Random(seed);
  }

  static JsonNode table(String name) {
    return SpecReader.read(PackagedText.of(Dice.class, "/property/" + name)).tree();
  }

  static ObjectNode tag(String name, Object content) {
    return JSON.objectNode()
        .set(
            name,
            content instanceof JsonNode json
                ? json
                : content instanceof Integer number
                    ? JSON.numberNode(number)
                    : JSON.textNode(content.toString()));
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T among(List<T> items) {
    return items.get(below(items.size()));
  }

  JsonNode among(JsonNode items) {
    return items.get(below(items.size())).deepCopy();
  }

  String word(String ingredient) {
    return among(INGREDIENTS.get(ingredient)).asText();
  }

  String text() {
    return oneIn(3) ? word("texts") + word("texts") : word("texts");
  }

  void shuffle(List<?> items) {
    Collections.shuffle(items, random);
  }
}
