package io.autoair.dagspec.reading;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** A spec written as JSON. */
final class JsonText {
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(SpecReader.MAX_DEPTH).build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

  private JsonText() {}

  static JsonNode tree(String text) {
    try (JsonParser parser = MAPPER.createParser(text)) {
      try {
        JsonNode tree = MAPPER.readTree(parser);
        if (parser.nextToken() != null) {
          throw new UnreadableSpecException(
              position(parser.currentTokenLocation()),
              "more text follows the end of the JSON; remove it, or the brace that closes early");
        }
        return tree;
      } catch (JsonProcessingException e) {
        JsonLocation location =
            e.getLocation() == null ? parser.currentLocation() : e.getLocation();
        throw new UnreadableSpecException(position(location), explain(e, parser));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The start of every key and list item, by JSON pointer. */
  static Map<String, Position> positions(String text) {
    Map<String, Position> positions = new HashMap<>();
    try (JsonParser parser = MAPPER.createParser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        positions.putIfAbsent(
            parser.getParsingContext().pathAsPointer().toString(),
            position(parser.currentTokenLocation()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return positions;
  }

  private static String explain(JsonProcessingException error, JsonParser parser) {
    String cause = error.getOriginalMessage();
    if (error instanceof JsonEOFException || cause.startsWith("Unexpected end-of-input")) {
      return "the JSON ends before it is complete; send all of it, with every bracket closed";
    }
    if (error instanceof MismatchedInputException) {
      String key = parser.getParsingContext().pathAsPointer().last().getMatchingProperty();
      return "the key " + Shapes.quote(key) + " is given twice; keep one";
    }
    if (error instanceof StreamConstraintsException && cause.contains("nesting")) {
      return SpecReader.TOO_DEEP;
    }
    if (cause.contains("CTRL-CHAR")) {
      return "a JSON string holds a raw line break or tab; write \\n or \\t, or close the string";
    }
    if (cause.contains("comment")) {
      return "JSON has no comments; remove the comment, or write the spec as YAML";
    }
    // Jackson's messages end in advice for programmers, after a bracket or a backquote.
    return "invalid JSON: "
        + cause.replaceFirst("(?s)( \\(for \\w+ starting| \\(\\d+, from|: enable `).*", "")
        + "; check the commas, double quotes and brackets here";
  }

  private static Position position(JsonLocation location) {
    return new Position(Math.max(1, location.getLineNr()), Math.max(1, location.getColumnNr()));
  }
}
