package io.autoair.dagspec.templates;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.finding.SpecPath;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A spec's {@code templates}: the definitions that its nodes use, each under {@code id@version}.
 */
final class Copies {
  static final String KEY = "templates";
  static final SpecPath PATH = SpecPath.ROOT.child(KEY);

  private final JsonNode copies;
  private final Map<String, Integer> newest = new HashMap<>();

  Copies(JsonNode spec) {
    copies = spec.path(KEY);
    for (String key : (Iterable<String>) copies::fieldNames) {
      int version = NumberUtils.toInt(StringUtils.substringAfterLast(key, '@'));
      newest.merge(StringUtils.substringBeforeLast(key, "@"), version, Math::max);
    }
  }

  static String key(String id, int version) {
    return id + "@" + version;
  }

  static boolean isTemplateNode(JsonNode node) {
    JsonNode kind = node.path("kind");
    return kind.isTextual()
        ? kind.textValue().equalsIgnoreCase("template")
        : node.has("template") && !node.has("operator");
  }

  static boolean hasTemplateNodes(JsonNode spec) {
    for (JsonNode node : spec.path("nodes")) {
      if (isTemplateNode(node)) {
        return true;
      }
    }
    return false;
  }

  /** The version that a node gives, else the newest copy's; 0 when there is none. */
  int version(JsonNode node) {
    JsonNode given = node.path("version");
    if (node.hasNonNull("version")) {
      return NumberUtils.toInt(given.asText());
    }
    return newest.getOrDefault(node.path("template").asText(), 0);
  }

  Set<String> ids() {
    return Set.copyOf(newest.keySet());
  }

  @Nullable JsonNode get(String key) {
    return copies.get(key);
  }
}
