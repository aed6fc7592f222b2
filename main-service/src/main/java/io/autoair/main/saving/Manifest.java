package io.autoair.main.saving;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.main.deploy.Content;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.runtime.authoring.SpecJson;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The hash of each file that AutoAir wrote for a DAG. It lies apart, so that the Python file is
 * what {@code generate_code} shows and the spec file is a plain spec.
 */
record Manifest(SortedMap<String, String> hashes) {
  private static final int FORMAT = 1;

  static Manifest of(Map<String, Content> files) {
    SortedMap<String, String> hashes = new TreeMap<>();
    files.forEach((path, content) -> hashes.put(path, content.sha256()));
    return new Manifest(hashes);
  }

  /** Empty when the file is damaged. It can vouch only for paths that its DAG may have. */
  static Optional<Manifest> read(DagPaths paths, Content file) {
    JsonNode json;
    try {
      json = Json.MAPPER.readTree(file.text());
    } catch (JsonProcessingException damaged) {
      return Optional.empty();
    }
    if (json.path("format").asInt() > FORMAT) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "a newer AutoAir saved '" + paths.dagId() + "' (see " + paths.manifest() + ")",
          "upgrade this one");
    }
    SortedMap<String, String> hashes = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : json.path("sha256").properties()) {
      if (paths.covers(entry.getKey())) {
        hashes.put(entry.getKey(), entry.getValue().asText());
      }
    }
    return hashes.isEmpty() ? Optional.empty() : Optional.of(new Manifest(hashes));
  }

  Content file() {
    ObjectNode json = Json.MAPPER.createObjectNode().put("format", FORMAT);
    hashes.forEach(json.putObject("sha256")::put);
    return Content.of(SpecJson.file(json));
  }

  /** Changes with any byte of any file, and with any file's path or absence. */
  String etag() {
    return sha256().substring(0, 20);
  }

  String sha256() {
    StringBuilder lines = new StringBuilder();
    hashes.forEach((path, hash) -> lines.append(hash).append("  ").append(path).append('\n'));
    return Content.of(lines.toString()).sha256();
  }
}
