package io.autoair.dagspec.property;

import static io.autoair.dagspec.property.Dice.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes a plan as an author might: plain values in any of their spellings, nodes in any order. */
final class SpecWriter {
  private final Dice dice;
  private final ObjectNode plan;

  private SpecWriter(Dice dice, ObjectNode plan) {
    this.dice = dice;
    this.plan = plan;
  }

  static ObjectNode write(ObjectNode plan, Dice dice) {
    SpecWriter writer = new SpecWriter(dice, plan);
    ObjectNode spec = (ObjectNode) writer.spell(plan);
    List<JsonNode> nodes = new ArrayList<>(spec.get("nodes").valueStream().toList());
    for (JsonNode node : nodes) {
      for (int index = 0; index < node.path("after").size(); index++) {
        ((ArrayNode) node.get("after"))
            .set(index, writer.reference(node.get("after").get(index).asText()));
      }
    }
    if (dice.oneIn(3)) {
      dice.shuffle(nodes);
    }
    spec.putArray("nodes").addAll(nodes);
    return spec;
  }

  private JsonNode spell(JsonNode json) {
    if (json.isArray()) {
      return JSON.arrayNode().addAll(json.valueStream().map(this::spell).toList());
    }
    if (!json.isObject() || json.isEmpty()) {
      return json;
    }
    String key = json.fieldNames().next();
    String text = json.get(key).asText();
    return switch (key) {
      case "$span" -> JSON.textNode(span(json.get(key).asInt()));
      case "$moment" -> JSON.textNode(moment(text));
      case "$clock", "$uri" -> json.get(key);
      case "$choice" -> JSON.textNode(dice.oneIn(3) ? text.toUpperCase(Locale.ROOT) : text);
      case "$output" -> ((ObjectNode) json).deepCopy().put(key, reference(text));
      case "$literal" -> json;
      default -> {
        ObjectNode spelt = JSON.objectNode();
        json.forEachEntry((name, value) -> spelt.set(name, spell(value)));
        yield spelt;
      }
    };
  }

  private String span(int seconds) {
    return dice.among(
        List.of(
            seconds + "s",
            Duration.ofSeconds(seconds).toString(),
            "%dd%dh%dm%ds"
                .formatted(
                    seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60)));
  }

  private String moment(String iso) {
    String date = iso.replace("T00:00", iso.endsWith("T00:00") ? "" : "T00:00");
    return dice.among(
        List.of(iso, date.replace('T', ' '), date.replace('T', ' ').replace('-', '/')));
  }

  /** The bare id will do when no other node has it. */
  private String reference(String dottedId) {
    for (JsonNode node : plan.get("nodes")) {
      String bare = node.get("id").asText();
      if (RandomPlans.dottedId(node).equals(dottedId) && dice.oneIn(2)) {
        long bearers =
            plan.get("nodes")
                .valueStream()
                .filter(
                    other ->
                        other.get("id").asText().equals(bare)
                            || RandomPlans.dottedId(other).equals(bare))
                .count();
        return bearers == 1 ? bare : dottedId;
      }
    }
    return dottedId;
  }
}
