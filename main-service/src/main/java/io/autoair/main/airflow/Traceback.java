package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;

/** The {@code error_detail} of a log event: the exception raised, then those that led to it. */
record Traceback(JsonNode chain) {
  private static final int FRAMES = 6;
  private static final int CAUSES = 3;

  String summary() {
    return summary(chain.path(0));
  }

  String text() {
    return chain
        .valueStream()
        .limit(1 + CAUSES)
        .map(Traceback::text)
        .collect(Collectors.joining("\nCaused by "));
  }

  private static String summary(JsonNode exception) {
    return exception.path("exc_type").asText()
        + ": "
        + ClippedStrings.text(exception.path("exc_value"));
  }

  /** Innermost frame first, and without Airflow's task runner, which is in every traceback. */
  private static String text(JsonNode exception) {
    StringBuilder text = new StringBuilder(summary(exception));
    JsonNode frames = exception.path("frames");
    for (int at = frames.size() - 1, shown = 0; at >= 0 && shown < FRAMES; at--) {
      JsonNode frame = frames.path(at);
      String file = frame.path("filename").asText();
      if (!file.contains("/airflow/sdk/")) {
        text.append(
            "\n  at %s (%s:%s)"
                .formatted(
                    frame.path("name").asText(),
                    file.replaceFirst(".*/site-packages/", ""),
                    frame.path("lineno").asText()));
        shown++;
      }
    }
    return text.toString();
  }
}
