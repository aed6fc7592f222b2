package io.autoair.operations;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** JSON as every transport speaks it: snake_case, no nulls out, and no duplicate keys in. */
public final class Json {
  /** Above what a spec may nest, so that the spec's own limit is the one that authors meet. */
  public static final int MAX_DEPTH = 200;

  /** Room for the largest spec, of 16 MB, and the escapes that it gains when sent as text. */
  public static final int MAX_REQUEST_BYTES = 20 << 20;

  public static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .build())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Json() {}

  /** The answer to a request past {@link #MAX_REQUEST_BYTES}. */
  public static Refusal tooLarge() {
    return new Refusal(
        Refusal.Kind.TOO_LARGE,
        "the request is larger than " + (MAX_REQUEST_BYTES >> 20) + " MB",
        "split the DAG, or move data out of its spec");
  }

  public static JsonNode read(String place, String text) {
    return read(place, text.getBytes(StandardCharsets.UTF_8));
  }

  /** Parses what a caller sent as {@code place}, or refuses it with line, column and cause. */
  public static JsonNode read(String place, byte[] bytes) {
    try {
      return MAPPER.readTree(bytes);
    } catch (StreamConstraintsException e) {
      throw new Refusal(Refusal.Kind.TOO_LARGE, place, cause(e), "send a smaller or flatter value");
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          place,
          "broken JSON" + where + ": " + cause(e),
          "correct it and send it again");
    } catch (IOException e) {
      throw new Refusal(Refusal.Kind.BAD_INPUT, place, "not readable as text", "send UTF-8");
    }
  }

  /** Reads the other service's answer, which a newer release may have added to. */
  public static <T> T bind(String json, Class<T> type) {
    return type.cast(bind(json, MAPPER.constructType(type)));
  }

  public static Object bind(String json, JavaType type) {
    try {
      return MAPPER
          .readerFor(type)
          .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .readValue(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String write(Object value) {
    try {
      // Through bytes, where Jackson escapes a lone surrogate that UTF-8 could not carry.
      return new String(MAPPER.writeValueAsBytes(value), StandardCharsets.UTF_8);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Jackson's words, without the names of its own classes and settings. */
  private static String cause(JsonProcessingException e) {
    return e.getOriginalMessage()
        .replaceAll(", from `[^`]*`", "")
        .replaceAll(
            "(?s)( for `ObjectNode`| \\(bound as| \\((start marker|for \\w+ starting) at|: enable `| \\(not recognized as).*",
            "");
  }
}
