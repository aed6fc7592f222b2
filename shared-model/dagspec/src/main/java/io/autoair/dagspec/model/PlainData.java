package io.autoair.dagspec.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way back from a value to JSON. */
public final class PlainData {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private PlainData() {}

  /** Null when the value holds anything that JSON cannot, such as a date or code. */
  public static @Nullable JsonNode of(Value value) {
    if (value instanceof Value.Items list) {
      ArrayNode array = JSON.arrayNode();
      for (Value item : list.items()) {
        JsonNode json = of(item);
        if (json == null) {
          return null;
        }
        array.add(json);
      }
      return array;
    }
    if (value instanceof Value.Entries map) {
      ObjectNode object = JSON.objectNode();
      for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
        JsonNode json = of(entry.getValue());
        if (json == null) {
          return null;
        }
        object.set(entry.getKey(), json);
      }
      return object;
    }
    return scalar(value);
  }

  private static @Nullable JsonNode scalar(Value value) {
    if (value instanceof Value.Text text) {
      return JSON.textNode(text.value());
    }
    if (value instanceof Value.Int number) {
      return JSON.numberNode(number.value());
    }
    if (value instanceof Value.Real number) {
      return Double.isFinite(number.value()) ? JSON.numberNode(number.value()) : null;
    }
    if (value instanceof Value.Bool flag) {
      return JSON.booleanNode(flag.value());
    }
    return value instanceof Value.None ? JSON.nullNode() : null;
  }
}
