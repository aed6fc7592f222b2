package io.autoair.runtime.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * One call under {@code /api/v2}. Segments and parameters are encoded, so an id stays an id.
 *
 * @param query empty, or with its question mark
 */
public record AirflowRequest(String method, String path, String query, @Nullable JsonNode body) {
  /** For {@code get("dags", dagId, "dagRuns")}. */
  public static AirflowRequest get(Object... segments) {
    StringBuilder path = new StringBuilder();
    for (Object segment : segments) {
      String text = segment.toString();
      // Airflow decodes a path before it routes it, so no escape keeps these inside one segment.
      if (text.isEmpty() || text.equals(".") || text.equals("..") || text.contains("/")) {
        throw new AirflowFailure(
            AirflowFailure.Reason.REJECTED,
            "Airflow's API cannot address an id that is empty, is only dots or has a '/'",
            "give the id as Airflow lists it");
      }
      path.append('/').append(encode(text));
    }
    return new AirflowRequest("GET", path.toString(), "", null);
  }

  /** With one more query parameter, unless {@code value} is null. */
  public AirflowRequest with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    String parameter = name + "=" + encode(value.toString());
    return new AirflowRequest(
        method, path, query + (query.isEmpty() ? "?" : "&") + parameter, body);
  }

  /** The same address with another method. */
  public AirflowRequest as(String otherMethod, @Nullable JsonNode json) {
    return new AirflowRequest(otherMethod, path, query, json);
  }

  /** Without query and body, which may hold a caller's secrets. */
  @Override
  public String toString() {
    return method + " /api/v2" + path;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
