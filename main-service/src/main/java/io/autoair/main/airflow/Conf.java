package io.autoair.main.airflow;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.secrets.Scrubber;
import io.autoair.dagspec.validation.ParamSchema;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run's conf. No message repeats one of its values. */
record Conf(ObjectNode values) {
  private static final int LISTED = 10;

  static Conf of(@Nullable JsonNode given) {
    JsonNode json = given;
    if (given != null && given.isTextual()) {
      try {
        json = given.asText().isBlank() ? null : Json.MAPPER.readTree(given.asText());
      } catch (JsonProcessingException quotesTheText) {
        throw notAnObject();
      }
    }
    if (json == null) {
      return new Conf(Json.MAPPER.createObjectNode());
    }
    if (json instanceof ObjectNode object) {
      return new Conf(object);
    }
    throw notAnObject();
  }

  /** What breaks the schemas of the DAG's {@code params}. Other keys pass. */
  List<String> faults(JsonNode params) {
    List<String> faults = new ArrayList<>();
    params.forEachEntry(
        (name, param) -> {
          JsonNode schema = param.path("schema");
          JsonNode value = values.has(name) ? values.path(name) : param.path("value");
          String violation =
              schema.isEmpty() || value.isMissingNode()
                  ? null
                  : ParamSchema.violation(schema, value);
          if (violation != null && faults.size() < LISTED) {
            Scrubber scrubber = new Scrubber();
            KnownSecrets.learnConf(scrubber, values);
            faults.add(
                values.has(name)
                    ? "conf."
                        + name
                        + ": "
                        + Excerpt.of(scrubber.scrub(violation.replaceFirst("^it ", "")), 300)
                    : "conf." + name + " is required: the param has no usable default");
          }
        });
    return faults;
  }

  private static Refusal notAnObject() {
    return new Refusal(
        Refusal.Kind.BAD_INPUT, "conf", "not a JSON object", "send one, such as {\"day\": 3}");
  }
}
