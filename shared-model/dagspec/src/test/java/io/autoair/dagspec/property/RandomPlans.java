package io.autoair.dagspec.property;

import static io.autoair.dagspec.property.Dice.JSON;
import static io.autoair.dagspec.property.Dice.tag;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.CatalogClass.Kind;
import io.autoair.dagspec.catalog.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Small random DAGs that take each task class and timetable of the catalog in turn. */
final class RandomPlans {
  static final List<CatalogClass> TASKS =
      Stream.concat(
              ofKinds(Kind.OPERATOR, Kind.SENSOR).stream(), Catalog.bundled().decorators().stream())
          .toList();
  static final List<CatalogClass> TIMETABLES = ofKinds(Kind.TIMETABLE);
  private static final int DEEPEST = 3;

  private final Dice dice;
  private final RandomValues values;
  private final List<String> ids = new ArrayList<>();
  private final List<String> tasks = new ArrayList<>();
  private ArrayNode nodes = JSON.arrayNode();
  private int nextTask;
  private int nextTimetable;

  RandomPlans(Dice dice) {
    this.dice = dice;
    this.values = new RandomValues(dice);
  }

  private static List<CatalogClass> ofKinds(Kind... kinds) {
    return Catalog.bundled().classes().stream()
        .filter(type -> List.of(kinds).contains(type.kind()))
        .toList();
  }

  static String dottedId(JsonNode node) {
    return (node.has("group") ? node.get("group").asText() + "." : "") + node.get("id").asText();
  }

  ObjectNode next() {
    ids.clear();
    tasks.clear();
    ObjectNode plan = tag("dag_id", dice.word("ids") + (dice.oneIn(4) ? ".v2" : ""));
    plan.setAll(values.arguments(Catalog.bundled().dag()));
    plan.set("schedule", dice.among(Dice.INGREDIENTS.get("schedules")));
    if (dice.oneIn(5)) {
      plan.set("schedule", values.instance(TIMETABLES.get(nextTimetable++ % TIMETABLES.size())));
      plan.put("max_active_runs", 1);
    }
    if (!dice.oneIn(4)) {
      plan.set("start_date", values.moment("$moment"));
      plan.put("timezone", dice.word("zones"));
    }
    if (dice.oneIn(3)) {
      plan.set("default_args", defaults());
    }
    nodes = plan.putArray("nodes");
    members("", false, 0);
    return plan;
  }

  private ObjectNode defaults() {
    ObjectNode defaults = values.arguments(Catalog.bundled().baseOperator());
    defaults.remove("params");
    return dice.oneIn(3) ? defaults.set("team's own", values.anything()) : defaults;
  }

  private void members(String group, boolean inMappedGroup, int depth) {
    for (int left = 1 + dice.below(depth == 0 ? 4 : 2); left > 0; left--) {
      boolean isGroup = depth < DEEPEST && dice.oneIn(6);
      ObjectNode node = place(group, isGroup);
      if (isGroup) {
        group(node, inMappedGroup, depth);
      } else {
        task(node, inMappedGroup);
        tasks.add(dottedId(node));
      }
    }
  }

  /** A node with a new id, after some of the nodes before it. */
  private ObjectNode place(String group, boolean isGroup) {
    ObjectNode node = nodes.addObject();
    do {
      node.put("id", dice.word("ids") + (!isGroup && dice.oneIn(12) ? ".x" : ""));
      if (!group.isEmpty()) {
        node.put("group", group);
      }
    } while (ids.contains(dottedId(node)));
    for (String earlier : ids) {
      if (dice.oneIn(3) && !dottedId(node).startsWith(earlier + ".")) {
        node.withArray("after").add(earlier);
      }
    }
    ids.add(dottedId(node));
    return node;
  }

  private void group(ObjectNode node, boolean inMappedGroup, int depth) {
    ObjectNode arguments = values.arguments(Catalog.bundled().taskGroup());
    node.put("kind", "group")
        .set("args", dice.oneIn(3) ? arguments.set("default_args", defaults()) : arguments);
    boolean mapped = !inMappedGroup && dice.oneIn(4);
    if (mapped) {
      node.set("expand", tag("item", several(values::anything)));
    }
    members(dottedId(node), mapped || inMappedGroup, depth + 1);
  }

  private void task(ObjectNode node, boolean inMappedGroup) {
    CatalogClass type = TASKS.get(nextTask++ % TASKS.size());
    ObjectNode arguments = values.arguments(type);
    node.set("args", arguments);
    boolean mapped = !inMappedGroup && dice.oneIn(4);
    if (type.kind() == Kind.DECORATOR) {
      python(node, type, mapped, inMappedGroup);
    } else {
      operator(node, type, mapped);
    }
    if (dice.oneIn(12)) {
      node.put("setup", true);
    } else if (!tasks.isEmpty() && dice.oneIn(10)) {
      node.putArray("teardown").add(dice.among(tasks));
      arguments.remove("trigger_rule");
    }
    Mutations.nameSelf(node, dottedId(node));
  }

  private void python(ObjectNode node, CatalogClass type, boolean mapped, boolean inMappedGroup) {
    String code =
        type.name().equals("stub") ? "def run(x, y=None):\n    pass\n" : values.source("x, y=None");
    node.put("kind", "python").put("decorator", type.name()).put("code", code);
    ObjectNode inputs = node.putObject("inputs");
    if (mapped) {
      map(node, "x", values::anything);
    } else {
      inputs.set("x", inMappedGroup && dice.oneIn(2) ? tag("$input", "item") : values.anything());
    }
    if (!tasks.isEmpty() && dice.oneIn(2)) {
      inputs.set("y", dice.oneIn(3) ? values.list(this::output) : output());
    }
  }

  private void operator(ObjectNode node, CatalogClass type, boolean mapped) {
    node.put("operator", dice.oneIn(4) ? type.path() : type.name());
    ObjectNode arguments = node.withObjectProperty("args");
    List<Parameter> own =
        type.parameters().values().stream()
            .filter(
                each ->
                    !Catalog.bundled().baseOperator().parameters().containsKey(each.name())
                        && !RandomValues.isNeverSet(each))
            .toList();
    if (own.isEmpty()) {
      return;
    }
    Parameter chosen = dice.among(own);
    if (mapped) {
      arguments.remove(chosen.name());
      map(node, chosen.name(), () -> values.of(chosen));
    } else if (!tasks.isEmpty() && type.templateFields().contains(chosen.name())) {
      arguments.set(chosen.name(), tag("$output", dice.among(tasks)));
    }
  }

  private void map(ObjectNode node, String name, Supplier<JsonNode> item) {
    if (dice.oneIn(3)) {
      node.set("expand_kwargs", several(() -> tag(name, item.get())));
    } else {
      node.set("expand", tag(name, several(item)));
    }
  }

  private JsonNode several(Supplier<JsonNode> item) {
    return !tasks.isEmpty() && dice.oneIn(3)
        ? tag("$output", dice.among(tasks))
        : values.list(item);
  }

  private JsonNode output() {
    ObjectNode output = tag("$output", dice.among(tasks));
    return dice.oneIn(3) ? output.put("key", "k" + dice.text()) : output;
  }
}
