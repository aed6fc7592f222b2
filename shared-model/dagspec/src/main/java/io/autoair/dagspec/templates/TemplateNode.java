package io.autoair.dagspec.templates;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.dagspec.templates.Placeholders.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** One node's use of a template: checks what it gives, and writes the operator's arguments. */
final class TemplateNode {
  private static final String EXPAND = "expand";
  private static final String SETS = "expand_kwargs";

  /** Airflow's default {@code max_map_length}. */
  private static final int MOST_COMBINATIONS = 1024;

  private final JsonNode json;
  private final SpecPath path;
  private final OperatorTemplate template;
  private final Findings findings;
  private final Set<String> misspelt = new HashSet<>();

  /** Null when any name may be an argument of the operator. */
  private final @Nullable CatalogClass type;

  private boolean sound = true;
  private boolean mappedBySets;

  TemplateNode(
      JsonNode json, SpecPath path, OperatorTemplate template, Catalog catalog, Findings findings) {
    List<CatalogClass> types = catalog.named(template.operator());
    this.type = types.size() == 1 && !types.get(0).acceptsAnyKeyword() ? types.get(0) : null;
    this.json = json;
    this.path = path;
    this.template = template;
    this.findings = findings;
  }

  /** False when the node cannot be built. {@code room} grants the characters that it comes to. */
  boolean writeInto(ObjectNode node, LongPredicate room) {
    for (String key : List.of("args", EXPAND)) {
      if (json.hasNonNull(key)
          && (!json.get(key).isObject() || Placeholders.isTag(json.get(key)))) {
        refuse(
            path.child(key),
            key + " takes the names of inputs and arguments, with their values; write an object");
      }
    }
    if (!sound) {
      return false;
    }
    Map<String, JsonNode> fixed = given(json.path("args"), path.child("args"), false);
    Map<String, JsonNode> lists = given(json.path(EXPAND), path.child(EXPAND), true);
    List<Map<String, JsonNode>> sets = json.hasNonNull(SETS) ? givenSets() : combinations(lists);
    Set<String> mapped = new LinkedHashSet<>(lists.keySet());
    sets.forEach(set -> mapped.addAll(set.keySet()));
    for (Input input : template.inputs().values()) {
      String name = input.name();
      boolean everywhere =
          lists.containsKey(name)
              || (!sets.isEmpty() && sets.stream().allMatch(set -> set.containsKey(name)));
      if (fixed.containsKey(name) && mapped.contains(name)) {
        refuse(
            path.child("args").child(name),
            "the input " + quote(name) + " is also mapped; give it once");
      } else if (input.fallback().isMissingNode()
          && !fixed.containsKey(name)
          && !everywhere
          && !misspelt.contains(name)) {
        refuse(
            path.child("args").child(name),
            "the template needs the input "
                + quote(name)
                + "; add it to args, as a value of type "
                + input.type());
      }
    }
    if (!sound
        || !room.test(
            cost(fixed) * Math.max(1, sets.size()) + sets.stream().mapToLong(this::cost).sum())) {
      return false;
    }
    Set<String> varying = new LinkedHashSet<>();
    mapped.forEach(name -> varying.addAll(argumentsOf(name)));
    ObjectNode args = arguments(fixed);
    varying.stream()
        .filter(name -> template.locked().contains(name) || !fixed.containsKey(name))
        .forEach(args::remove);
    node.put("operator", template.operator()).set("args", args);
    writeMapping(node, fixed, lists, sets, varying);
    return true;
  }

  private void writeMapping(
      ObjectNode node,
      Map<String, JsonNode> fixed,
      Map<String, JsonNode> lists,
      List<Map<String, JsonNode>> sets,
      Set<String> varying) {
    mappedBySets = !sets.isEmpty();
    if (mappedBySets) {
      if (!json.hasNonNull(SETS)) {
        node.remove(EXPAND);
      }
      ArrayNode written = node.putArray(SETS);
      for (Map<String, JsonNode> set : sets) {
        Map<String, JsonNode> all = new LinkedHashMap<>(fixed);
        all.putAll(set);
        written.add(arguments(all).retain(varying));
      }
    } else if (!lists.isEmpty()) {
      ObjectNode written = node.putObject(EXPAND);
      lists.forEach((name, list) -> written.set(argumentsOf(name).get(0), list));
    } else if (!json.path(EXPAND).isEmpty()) {
      node.remove(EXPAND); // All that it named has been refused.
    }
  }

  /** The operator's arguments that a name which the node gives goes into. */
  private List<String> argumentsOf(String name) {
    return template.inputs().containsKey(name)
        ? template.uses().stream()
            .filter(use -> use.input().equals(name))
            .map(Use::argument)
            .toList()
        : List.of(name);
  }

  private ObjectNode arguments(Map<String, JsonNode> given) {
    ObjectNode args = JsonNodeFactory.instance.objectNode();
    template
        .args()
        .forEachEntry(
            (name, preset) ->
                args.set(
                    name,
                    template.locked().contains(name)
                        ? Placeholders.fill(preset, (input, inText) -> value(input, given))
                        : preset));
    given.forEach(
        (name, value) -> {
          if (!template.inputs().containsKey(name)) {
            args.set(name, value);
          }
        });
    return args;
  }

  private JsonNode value(String input, Map<String, JsonNode> given) {
    return given.getOrDefault(
        input, Objects.requireNonNull(template.inputs().get(input)).fallback());
  }

  private long cost(Map<String, JsonNode> given) {
    long characters = template.size();
    for (Use use : template.uses()) {
      JsonNode value = value(use.input(), given);
      characters += (value.isContainerNode() ? value.toString() : value.asText()).length();
    }
    return characters;
  }

  /** The inputs and arguments in an object, without those that are locked or misspelt. */
  private Map<String, JsonNode> given(JsonNode object, SpecPath owner, boolean asLists) {
    Map<String, JsonNode> given = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      String name = entry.getKey();
      JsonNode value = entry.getValue();
      SpecPath at = owner.child(name);
      Input input = template.inputs().get(name);
      Optional<String> meant =
          input == null ? meant(name).filter(near -> !object.has(near)) : Optional.empty();
      if (input == null && template.locked().contains(name)) {
        findings.add(
            TemplateRules.LOCKED.at(
                at,
                "the template locks "
                    + quote(name)
                    + "; remove it. Its inputs are "
                    + template.inputs().keySet(),
                PatchOperation.remove(at)));
      } else if (meant.isPresent()) {
        misspelt.add(meant.get());
        refuse(
            at,
            "the template has no input or preset "
                + quote(name)
                + "; did you mean '"
                + meant.get()
                + "'?",
            PatchOperation.move(at, at.sibling(meant.get())));
      } else if (input == null) {
        given.put(name, value);
      } else if (asLists || !value.isNull()) {
        given.put(name, value);
        check(input, value, at, asLists);
      }
    }
    return given;
  }

  /** The input or the preset that a name is a slip for. The operator reports on its other names. */
  private Optional<String> meant(String name) {
    if (type == null) {
      return Spelling.nearest(
          name,
          template.inputs().values().stream()
              .filter(input -> input.fallback().isMissingNode())
              .map(Input::name)
              .toList());
    }
    if (type.parameters().containsKey(name)) {
      return Optional.empty();
    }
    List<String> names = new ArrayList<>(template.inputs().keySet());
    template
        .args()
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(preset -> !template.locked().contains(preset))
        .forEach(names::add);
    return Spelling.nearest(name, names);
  }

  private void check(Input input, JsonNode value, SpecPath at, boolean asList) {
    boolean inText = template.inText().contains(input.name());
    if (asList && value.isArray()) {
      for (int index = 0; index < value.size(); index++) {
        sound &= input.accepts(value.get(index), inText, at.child(index), findings);
      }
    } else if (asList && !Placeholders.isTag(value)) {
      refuse(
          at,
          "expand takes a list for the input "
              + quote(input.name())
              + "; write one, or move the value to args");
    } else {
      sound &= input.accepts(value, inText, at, findings);
    }
  }

  private List<Map<String, JsonNode>> givenSets() {
    JsonNode sets = json.path(SETS);
    if (!sets.isArray()
        || sets.isEmpty()
        || !sets.valueStream().allMatch(set -> set.isObject() && !Placeholders.isTag(set))) {
      if (!template.locked().isEmpty()) {
        refuse(
            path.child(SETS),
            "computed sets could hold what the template locks; list the sets here, or use expand");
      }
      return List.of();
    }
    List<Map<String, JsonNode>> given = new ArrayList<>();
    sets.forEach(set -> given.add(given(set, path.child(SETS).child(given.size()), false)));
    return given;
  }

  /**
   * Empty when Airflow can map each list onto one argument; else every combination, in its order.
   */
  private List<Map<String, JsonNode>> combinations(Map<String, JsonNode> lists) {
    if (!sound
        || lists.keySet().stream()
            .noneMatch(
                name ->
                    template.inputs().containsKey(name) && template.argumentThatIs(name) == null)) {
      return List.of();
    }
    List<Map<String, JsonNode>> sets = List.of(Map.of());
    for (Map.Entry<String, JsonNode> list : lists.entrySet()) {
      JsonNode items = list.getValue();
      if (!items.isArray()
          || items.isEmpty()
          || (long) sets.size() * items.size() > MOST_COMBINATIONS) {
        refuse(
            path.child(EXPAND).child(list.getKey()),
            "a mapped input is only part of an argument, so each task's is worked out now; write out lists that give 1 to "
                + MOST_COMBINATIONS
                + " tasks");
        return List.of();
      }
      List<Map<String, JsonNode>> longer = new ArrayList<>();
      for (Map<String, JsonNode> set : sets) {
        for (JsonNode item : items) {
          Map<String, JsonNode> next = new LinkedHashMap<>(set);
          next.put(list.getKey(), item);
          longer.add(next);
        }
      }
      sets = longer;
    }
    return sets;
  }

  private void refuse(SpecPath at, String message, PatchOperation... fix) {
    sound = false;
    findings.add(TemplateRules.INPUT.at(at, message, fix));
  }

  Finding traceBack(Finding finding) {
    return new Origins(json, path, template, mappedBySets).traceBack(finding);
  }
}
