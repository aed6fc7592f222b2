package io.autoair.dagspec.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Masks credentials in free text: those with a known shape, and the values that it was told of.
 * Scrub before you cut a text, since half a secret is recognised as neither. For one thread.
 */
public final class Scrubber {
  private static final String MASK = "***";
  private static final int SHORTEST = 4;
  private static final int SHORTEST_UNNAMED = 8;
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)pass|pwd|secret|token|credential|key|auth|cookie|signature");

  /** A short word or a date stands in logs for other reasons, and masking it hides the cause. */
  private static final Pattern ORDINARY =
      Pattern.compile("[a-z]{1,11}|\\d{4}-\\d\\d-\\d\\d(?:[T ][\\d:.+Z-]{5,21})?");

  private record Span(int start, int end, String mask) {}

  private final Map<String, String> masks = new LinkedHashMap<>();

  /** Whether a key or an argument of this name may hold a secret. */
  public static boolean isSecretName(String name) {
    return SECRET_NAME.matcher(name).find();
  }

  /** Also masks this value, as {@code ***(source)}, so that a reader knows what stood there. */
  public Scrubber hiding(String source, String secret) {
    String mask = MASK + "(" + source + ")";
    // A log has a long value line by line, and some of its lines are mere words.
    Stream<String> lines = secret.lines().filter(line -> line.strip().length() >= SHORTEST_UNNAMED);
    String escaped = TextNode.valueOf(secret).toString();
    Stream.concat(
            lines,
            Stream.of(
                secret,
                escaped.substring(1, escaped.length() - 1),
                URLEncoder.encode(secret, StandardCharsets.UTF_8)))
        .map(String::strip)
        .filter(form -> form.length() >= SHORTEST && !form.equals(MASK))
        .forEach(form -> masks.putIfAbsent(form, mask));
    return this;
  }

  /** Also masks each value in this data that its name, or its own length, makes suspect. */
  public Scrubber hiding(String source, String name, JsonNode data) {
    hide(source, isSecretName(name), data);
    return this;
  }

  private void hide(String source, boolean named, JsonNode data) {
    if (data.isObject()) {
      data.forEachEntry((key, inner) -> hide(source, named || isSecretName(key), inner));
    } else if (data.isArray()) {
      data.forEach(item -> hide(source, named, item));
    } else if (data.isTextual() || (named && data.isNumber())) {
      String text = data.asText();
      if (!text.equals(MASK)
          && (named || (text.length() >= SHORTEST_UNNAMED && !ORDINARY.matcher(text).matches()))) {
        hiding(source, text);
        // A task may print the password of a URL on its own.
        CredentialShapes.find(text)
            .forEach(hit -> hiding(source, text.substring(hit.start(), hit.end())));
      }
    }
  }

  public String scrub(String text) {
    List<Span> spans = new ArrayList<>();
    masks.forEach(
        (value, mask) -> {
          for (int at = text.indexOf(value);
              at >= 0;
              at = text.indexOf(value, at + value.length())) {
            spans.add(new Span(at, at + value.length(), mask));
          }
        });
    CredentialShapes.find(text).forEach(hit -> spans.add(new Span(hit.start(), hit.end(), MASK)));
    spans.sort(Comparator.comparingInt(Span::start));
    StringBuilder clean = new StringBuilder();
    int done = 0;
    for (Span span : spans) {
      if (span.start() >= done) {
        clean.append(text, done, span.start()).append(span.mask());
      }
      done = Math.max(done, span.end());
    }
    return clean.append(text, done, text.length()).toString();
  }
}
