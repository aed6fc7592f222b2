package io.autoair.dagspec.reading;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.commons.lang3.StringUtils;

/** Words for JSON values, for messages. */
public final class Shapes {
  private static final int LONGEST_QUOTE = 80;

  private Shapes() {}

  public static String describe(JsonNode value) {
    return switch (value.getNodeType()) {
      case ARRAY -> "a list";
      case OBJECT -> "an object";
      case STRING -> "the text " + quote(value.asText());
      case NUMBER -> "the number " + StringUtils.abbreviate(value.asText(), LONGEST_QUOTE);
      case BOOLEAN -> value.asText();
      default -> "empty";
    };
  }

  /** Users' text inside a message: quoted, on one line and short. */
  public static String quote(String text) {
    return "'" + StringUtils.abbreviate(text, LONGEST_QUOTE).replace("\n", "\\n") + "'";
  }
}
