package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.main.MainService;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Calls the tools through the Dispatcher, on a home and a DAGs folder of the test's own. */
abstract class ToolTest {
  /** About 10,000 tokens. */
  static final int RESULT_CHARACTERS = 30_000;

  @TempDir Path root;
  @TempDir Path home;
  Path dags;
  Dispatcher service;
  Caller caller = Caller.local();

  @BeforeEach
  void startService() {
    dags = root.resolve("dags");
    service = service(Map.of());
  }

  /** Another service on the same folders. */
  Dispatcher service(Map<String, String> settings) {
    Map<String, String> variables = new HashMap<>(settings);
    variables.put("AUTOAIR_HOME", home.resolve("home").toString());
    variables.put("AUTOAIR_DAGS_FOLDER", "dags");
    return MainService.dispatcher(new Configuration(variables, root));
  }

  static ObjectNode spec(String dagId, String command) {
    ObjectNode spec = Json.MAPPER.createObjectNode().put("dag_id", dagId).putNull("schedule");
    spec.putArray("nodes").add(task("work", command));
    return spec;
  }

  static ObjectNode task(String id, String command) {
    ObjectNode task = Json.MAPPER.createObjectNode().put("id", id).put("operator", "BashOperator");
    task.putObject("args").put("bash_command", command);
    return task;
  }

  static ObjectNode wide(int tasks, String command) {
    ObjectNode spec = spec("wide", command);
    for (int i = 1; i < tasks; i++) {
      spec.withArray("nodes").add(task("task_" + i, command + " " + i));
    }
    return spec;
  }

  static List<Map<String, Object>> add(String path, Object value) {
    return List.of(Map.of("op", "add", "path", path, "value", value));
  }

  /** {@code arguments} are names and values in turn. */
  JsonNode call(String tool, Object... arguments) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    for (int i = 0; i < arguments.length; i += 2) {
      json.set((String) arguments[i], Json.MAPPER.valueToTree(arguments[i + 1]));
    }
    return Json.MAPPER.valueToTree(service.call(caller, tool, json));
  }

  /** Saves as a careful agent does, a dry run first, and returns the new etag. */
  String save(Object spec) {
    JsonNode dryRun = expect("dry_run", call("save_dag_spec", "spec", spec));
    return etag(expect("saved", confirm(spec, etag(dryRun))));
  }

  JsonNode confirm(Object spec, String baseEtag) {
    return call("save_dag_spec", "spec", spec, "confirm", true, "base_etag", baseEtag);
  }

  JsonNode delete(String dagId, String baseEtag) {
    return call("delete_dag_spec", "dag_id", dagId, "confirm", true, "base_etag", baseEtag);
  }

  static JsonNode expect(String status, JsonNode result) {
    assertThat(result.path("status").asText()).as("%s", result).isEqualTo(status);
    return result;
  }

  static String etag(JsonNode result) {
    return result.path("current_etag").asText();
  }

  static String note(JsonNode result) {
    return result.path("note").asText();
  }

  /** The DAGs folder without AutoAir's own corner. */
  Map<String, String> live() throws IOException {
    Map<String, String> files = Folders.texts(dags);
    files.keySet().removeIf(path -> path.startsWith(".autoair/"));
    return files;
  }
}
