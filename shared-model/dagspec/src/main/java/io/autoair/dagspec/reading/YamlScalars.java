package io.autoair.dagspec.reading;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** YAML 1.2 scalars, where only what JSON would call a number is one: {@code 010} stays text. */
final class YamlScalars {
  private static final String CORE_TAG = "tag:yaml.org,2002:";
  private static final Pattern INTEGER = Pattern.compile("[-+]?(0|[1-9][0-9]{0,999})");
  private static final Pattern REAL =
      Pattern.compile(
          "[-+]?((0|[1-9][0-9]{0,99})(\\.[0-9]{0,99})?|\\.[0-9]{1,99})([eE][-+]?[0-9]{1,2})?");

  private YamlScalars() {}

  static JsonNode value(ScalarEvent scalar) {
    String text = scalar.getValue();
    String tag = scalar.getTag().orElse("");
    if (!tag.isEmpty() && !tag.startsWith(CORE_TAG)) {
      throw YamlText.refuse(
          scalar,
          Shapes.quote(tag) + " is a YAML tag, which specs do not use; quote the whole value");
    }
    if (tag.isEmpty() ? !scalar.isPlain() : tag.equals(CORE_TAG + "str")) {
      return TextNode.valueOf(text);
    }
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> NullNode.getInstance();
      case "true", "True", "TRUE" -> BooleanNode.TRUE;
      case "false", "False", "FALSE" -> BooleanNode.FALSE;
      default -> text.charAt(0) <= '9' ? number(text) : TextNode.valueOf(text);
    };
  }

  private static JsonNode number(String text) {
    if (INTEGER.matcher(text).matches()) {
      BigInteger value = new BigInteger(text);
      JsonNodeFactory nodes = JsonNodeFactory.instance;
      if (value.bitLength() < Integer.SIZE) {
        return nodes.numberNode(value.intValue());
      }
      return value.bitLength() < Long.SIZE
          ? nodes.numberNode(value.longValue())
          : nodes.numberNode(value);
    }
    // A decimal keeps the 0 of 3.10, for the fix that turns a version into text.
    return REAL.matcher(text).matches()
        ? DecimalNode.valueOf(new BigDecimal(text))
        : TextNode.valueOf(text);
  }
}
