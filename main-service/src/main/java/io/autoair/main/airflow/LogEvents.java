package io.autoair.main.airflow;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Reads a log's events one at a time: each on its own line, or all in a {@code content} list. */
final class LogEvents {
  private static final ObjectReader READER =
      Json.MAPPER
          .reader()
          .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .without(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

  private LogEvents() {}

  /** An event is an object, or a line of text that Airflow could not parse. */
  static void read(InputStream body, Consumer<JsonNode> events) throws IOException {
    try (JsonParser parser = READER.createParser(new ClippedStrings(body))) {
      while (parser.nextToken() != null) {
        if (parser.isExpectedStartObjectToken()) {
          object(parser, events);
        } else {
          content(parser, events);
        }
      }
    }
  }

  private static void object(JsonParser parser, Consumer<JsonNode> events) throws IOException {
    ObjectNode event = Json.MAPPER.createObjectNode();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      if (name.equals("content") && !event.has("event")) {
        content(parser, events);
      } else if (parser.hasToken(JsonToken.VALUE_STRING)) {
        event.put(name, parser.getText());
      } else {
        event.set(name, READER.readTree(parser));
      }
    }
    if (event.has("event")) {
      events.accept(event);
    }
  }

  private static void content(JsonParser parser, Consumer<JsonNode> events) throws IOException {
    if (!parser.isExpectedStartArrayToken()) {
      events.accept(READER.readTree(parser));
      return;
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      events.accept(READER.readTree(parser));
    }
  }
}
