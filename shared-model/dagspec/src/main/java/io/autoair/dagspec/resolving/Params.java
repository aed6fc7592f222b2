package io.autoair.dagspec.resolving;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.ValueType;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.schema.Vocabulary;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads {@code params}: plain defaults, or the arguments of {@code Param}. */
final class Params {
  private static final String PARAM = "airflow.sdk.Param";

  private final Reading reading;
  private final Values values;

  Params(Reading reading, Values values) {
    this.reading = reading;
    this.values = values;
  }

  Value read(JsonNode json, SpecPath path) {
    Map<String, Value> params = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      JsonNode param = entry.getValue();
      SpecPath at = path.child(entry.getKey());
      params.put(
          entry.getKey(),
          param.has("default") || param.has("type") ? param(param, at) : data(param, at));
    }
    return new Value.Entries(params);
  }

  private Value param(JsonNode json, SpecPath path) {
    Map<String, Argument> arguments = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      SpecPath at = path.child(entry.getKey());
      arguments.put(entry.getKey(), new Argument(entry.getKey(), data(entry.getValue(), at), at));
    }
    CatalogClass type = reading.catalog.named(PARAM).stream().findFirst().orElse(null);
    return new Value.Instance(PARAM, type, arguments);
  }

  /** A JSON Schema has $ keys of its own, so only a tag at the top of a value is one. */
  private Value data(JsonNode json, SpecPath path) {
    return Vocabulary.tags().contains(Tags.tagOf(json))
        ? values.read(json, ValueType.ANY, path, false)
        : Values.literal(json);
  }
}
