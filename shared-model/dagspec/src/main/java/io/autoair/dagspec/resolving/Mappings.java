package io.autoair.dagspec.resolving;

import static io.autoair.dagspec.reading.Shapes.describe;
import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.Parameter;
import io.autoair.dagspec.catalog.ValueType;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Mapping;
import io.autoair.dagspec.model.NodeKind;
import io.autoair.dagspec.model.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code expand} and {@code expand_kwargs}. An operator's items are typed one by one. */
final class Mappings {
  private final Reading reading;
  private final Arguments arguments;

  Mappings(Reading reading, Arguments arguments) {
    this.reading = reading;
    this.arguments = arguments;
  }

  @Nullable Mapping read(Heading heading, SpecPath node) {
    JsonNode expand = heading.entry().json().path("expand");
    JsonNode expandKwargs = heading.entry().json().path("expand_kwargs");
    if (!Reading.isAbsent(expandKwargs)) {
      SpecPath path = node.child("expand_kwargs");
      if (!Reading.isAbsent(expand)) {
        reading.report(
            SpecRules.UNKNOWN_KEY.at(path, "a node takes expand or expand_kwargs; keep one"));
      }
      Value sets = keywordSets(expandKwargs, heading, path);
      return new Mapping(path, Map.of(), new Argument("expand_kwargs", sets, path));
    }
    SpecPath path = node.child("expand");
    if (!reading.isObject(expand, path)) {
      return null;
    }
    Map<String, Argument> mapped = new LinkedHashMap<>();
    if (expand.isEmpty() || Tags.isTagged(expand)) {
      reading.report(
          SpecRules.WRONG_TYPE.at(
              path,
              "expand names the arguments to map over; write it as {name: [1, 2]} or {name: {$output: id}}"));
      return new Mapping(path, mapped, new Argument("expand_kwargs", new Value.Broken(), path));
    }
    for (Map.Entry<String, JsonNode> entry : expand.properties()) {
      SpecPath at = path.child(entry.getKey());
      if (heading.kind() != NodeKind.OPERATOR
          || arguments.accepts(operator(heading), heading.type() == null, expand, at)) {
        mapped.put(
            entry.getKey(), new Argument(entry.getKey(), items(entry.getValue(), heading, at), at));
      }
    }
    return new Mapping(path, mapped, null);
  }

  private Value items(JsonNode json, Heading heading, SpecPath path) {
    Parameter parameter =
        heading.kind() == NodeKind.OPERATOR ? operator(heading).parameters().get(path.key()) : null;
    ValueType type =
        json.isArray() && parameter != null ? Types.listOf(parameter.type()) : ValueType.ANY;
    Value value = arguments.values().read(json, type, path, true);
    if (value.isUnknown() || value instanceof Value.Items || value instanceof Value.Entries) {
      return value;
    }
    String home = heading.kind() == NodeKind.OPERATOR ? "args" : "inputs";
    SpecPath node = path.parent().parent();
    List<PatchOperation> fix = new ArrayList<>();
    fix.add(PatchOperation.move(path, node.child(home).child(path.key())));
    if (heading.entry().json().path("expand").size() == 1) {
      fix.add(PatchOperation.remove(path.parent()));
    }
    reading.report(
        SpecRules.WRONG_TYPE.at(
            path,
            "expand takes a list, an object or a task's $output, but "
                + quote(path.key())
                + " is "
                + describe(json)
                + "; move a constant to "
                + home
                + ", which is Airflow's partial()",
            fix.toArray(PatchOperation[]::new)));
    return new Value.Broken();
  }

  private Value keywordSets(JsonNode json, Heading heading, SpecPath path) {
    if (!json.isArray()) {
      return unknownOnly(json, "a list of objects, or a task's $output", path);
    }
    List<Value> sets = new ArrayList<>();
    for (JsonNode item : json) {
      SpecPath at = path.child(sets.size());
      if (!item.isObject() || Tags.isTagged(item)) {
        sets.add(unknownOnly(item, "an object of arguments, or a task's $output", at));
        continue;
      }
      Map<String, Argument> given =
          heading.kind() == NodeKind.OPERATOR
              ? arguments.ofNode(item, operator(heading), heading.type() == null, at)
              : arguments.untyped(item, at);
      Map<String, Value> entries = new LinkedHashMap<>();
      given.forEach((name, argument) -> entries.put(name, argument.value()));
      sets.add(new Value.Entries(entries));
    }
    return new Value.Items(sets, Value.Container.LIST);
  }

  private Value unknownOnly(JsonNode json, String shape, SpecPath path) {
    Value value = arguments.values().read(json, ValueType.ANY, path, true);
    if (value.isUnknown()) {
      return value;
    }
    reading.expected(shape, json, path);
    return new Value.Broken();
  }

  private CatalogClass operator(Heading heading) {
    return heading.type() == null ? reading.catalog.baseOperator() : heading.type();
  }
}
