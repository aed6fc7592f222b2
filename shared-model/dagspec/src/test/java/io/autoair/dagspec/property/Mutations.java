package io.autoair.dagspec.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Ways to break a plan: those of {@code mutations.yaml}, and a few that fit any argument. */
final class Mutations {
  /** What Airflow should make of a mutation, at least once. */
  enum Expectation {
    REJECTED,
    HARMLESS,
    WHEN_RUN,
    /** Airflow checks few annotations, so it often loads what AutoAir refuses. */
    MISTYPED
  }

  record Mutation(String name, Expectation expectation, Consumer<ObjectNode> change) {}

  private static final int RANDOM_SHARE = Integer.getInteger("property.mistakes", 10);

  // The spec's own keys, and one whose valid values depend on the installation.
  private static final Set<String> UNTYPED = Set.of("nodes", "timezone", "dag_id", "executor");

  private final Dice dice;

  private Mutations(Dice dice) {
    this.dice = dice;
  }

  static List<Mutation> all(Dice dice) {
    Mutations mutations = new Mutations(dice);
    List<Mutation> all = new ArrayList<>();
    for (Map.Entry<String, JsonNode> row : Dice.table("mutations.yaml").properties()) {
      String expected = row.getValue().path("expect").asText("rejected");
      all.add(
          new Mutation(
              row.getKey(),
              Expectation.valueOf(expected.toUpperCase(Locale.ROOT).replace('-', '_')),
              plan -> mutations.merge(row.getValue().deepCopy(), plan)));
    }
    for (int turn = 0; turn < RANDOM_SHARE; turn++) {
      all.add(new Mutation("dropped argument", Expectation.REJECTED, mutations::dropArgument));
      all.add(new Mutation("mistyped argument", Expectation.MISTYPED, mutations::mistypeArgument));
    }
    return all;
  }

  /** Writes {@code id} in place of each "$self" in a list. */
  static void nameSelf(JsonNode json, String id) {
    for (int index = 0; json instanceof ArrayNode list && index < list.size(); index++) {
      if (list.get(index).asText().equals("$self")) {
        list.set(index, id);
      }
    }
    json.forEach(child -> nameSelf(child, id));
  }

  private void merge(JsonNode row, ObjectNode plan) {
    if (row.get("dag") instanceof ObjectNode top) {
      plan.setAll(top);
    }
    if (row.get("task") instanceof ObjectNode change) {
      ObjectNode task = task(plan);
      nameSelf(change, RandomPlans.dottedId(task));
      if (change.remove("args") instanceof ObjectNode arguments) {
        task.withObjectProperty("args").setAll(arguments);
      }
      task.setAll(change);
    }
    row.path("nodes").forEach(plan.withArray("nodes")::add);
  }

  private void dropArgument(ObjectNode plan) {
    ObjectNode arguments = task(plan).withObjectProperty("args");
    if (!arguments.isEmpty()) {
      arguments.remove(arguments.fieldNames().next());
    }
  }

  private void mistypeArgument(ObjectNode plan) {
    ObjectNode arguments = dice.oneIn(4) ? plan : task(plan).withObjectProperty("args");
    List<String> names =
        arguments.properties().stream()
            .map(Map.Entry::getKey)
            .filter(name -> !UNTYPED.contains(name))
            .toList();
    if (!names.isEmpty()) {
      JsonNode wrong = Dice.INGREDIENTS.get("wrong_values");
      arguments.set(dice.among(names), dice.among(wrong));
    }
  }

  private ObjectNode task(ObjectNode plan) {
    return (ObjectNode)
        dice.among(
            plan.get("nodes")
                .valueStream()
                .filter(node -> !node.path("kind").asText().equals("group"))
                .toList());
  }
}
