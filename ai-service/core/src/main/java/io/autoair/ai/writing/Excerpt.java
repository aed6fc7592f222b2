package io.autoair.ai.writing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A masked spec, and as much of it as a model is shown.
 *
 * @param shown the spec itself, or for a large one its top level and the nodes in question
 */
record Excerpt(ObjectNode spec, ObjectNode shown, boolean partial) {
  static final int LONGEST = 60_000;

  static Excerpt of(ObjectNode spec, List<Finding> errors, String request) {
    if (Json.write(spec).length() <= LONGEST) {
      return new Excerpt(spec, spec, false);
    }
    StringBuilder about = new StringBuilder(request);
    errors.forEach(
        error -> about.append(' ').append(error.nodeId()).append(' ').append(error.message()));
    Set<String> words = new HashSet<>(Arrays.asList(about.toString().split("[^\\p{L}\\p{N}_-]+")));
    ObjectNode shown = Json.MAPPER.createObjectNode().setAll(spec);
    ArrayNode nodes = shown.putArray("nodes");
    int room = LONGEST - Json.write(shown).length();
    if (room < 0) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE,
          "the spec is over "
              + LONGEST
              + " characters even without its nodes, too much for a model",
          "edit it with apply_spec_patch");
    }
    for (JsonNode node : spec.path("nodes")) {
      if (words.containsAll(Arrays.asList(node.path("id").asText().split("\\.")))) {
        int size = Json.write(node).length();
        if (size <= room) {
          nodes.add(node);
          room -= size;
        }
      }
    }
    return new Excerpt(spec, shown, true);
  }
}
