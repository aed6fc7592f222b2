package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Json;
import io.autoair.testing.LocalAirflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The main job: an agent goes from a spec with mistakes to a DAG that real Airflow has run. */
class AuthorToAirflowTest {
  private static final Path SPECS = Path.of("src/test/resources/specs");
  private static final int MOST_ROUNDS = 3;

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void whatAgentsSaveOverHttpAndStdioAirflowRuns() throws IOException {
    LocalAirflow airflow = SharedAirflow.get();
    AutoAir autoAir = new AutoAir(folder).with("AUTOAIR_DAGS_FOLDER", airflow.dagsFolder());
    try (Served served = autoAir.serve();
        Agent agent = served.agent()) {
      author(agent, Files.readString(SPECS.resolve("harvest.yaml")));
    }
    try (Agent agent = autoAir.stdio()) {
      author(agent, Json.MAPPER.readValue(SPECS.resolve("email.json").toFile(), Map.class));
      assertThat(agent.call("list_dags", Map.of()).findValuesAsText("dag_id"))
          .contains("email", "harvest");
    }

    for (String dagId : List.of("email", "harvest")) {
      airflow.await(dagId + " to load", () -> loaded(airflow, dagId));
      airflow.call("PATCH", "/dags/" + dagId, Map.of("is_paused", false));
    }
    airflow.call("POST", "/dags/harvest/dagRuns", Collections.singletonMap("logical_date", null));

    assertThat(finishedTasks(airflow, "harvest"))
        .containsExactlyInAnyOrder(
            "orchards success",
            "orchard.weigh success",
            "orchard.weigh success",
            "total success",
            "label success",
            "label success",
            "announce success");
    assertThat(finishedTasks(airflow, "email"))
        .containsExactlyInAnyOrder(
            "borrow_van success",
            "route success",
            "market success",
            "cellar skipped",
            "home success",
            "return_van success");
    assertThat(airflow.dagsFolder().resolveSibling("called_back")).hasContent("market");
  }

  private static void author(Agent agent, Object spec) {
    JsonNode found = agent.call("search_knowledge", Map.of("query", "run a shell command"));
    String operator = found.at("/items/0/name").asText();
    assertThat(agent.call("get_operator_schema", Map.of("operator", operator)).toString())
        .contains("bash_command");

    Map<String, Object> dag = Map.of("spec", spec);
    JsonNode checked = agent.call("validate_dag_spec", dag);
    assertThat(checked.path("valid").asBoolean()).isFalse();
    for (int round = 0; !checked.path("valid").asBoolean(); round++) {
      List<JsonNode> steps =
          checked.findValues("fix").stream().flatMap(JsonNode::valueStream).toList();
      assertThat(round).as("%s", checked.path("findings")).isLessThan(MOST_ROUNDS);
      checked = agent.call("apply_spec_patch", with(dag, "patch", steps));
      dag = Map.of("draft", checked.path("draft").asText());
    }

    assertThat(agent.call("save_dag_spec", dag).path("status").asText()).isEqualTo("dry_run");
    JsonNode saved = agent.call("save_dag_spec", with(dag, "confirm", true));
    assertThat(saved.path("status").asText()).isEqualTo("saved");
    Map<String, Object> live = Map.of("dag_id", saved.path("dag_id").asText());
    assertThat(agent.call("get_dag_code", live).path("code"))
        .isEqualTo(agent.call("generate_code", dag).path("code"));
    assertThat(agent.call("get_dag_spec", live).path("etag")).isEqualTo(saved.path("current_etag"));
    assertThat(agent.call("preview_dag", live).path("mermaid").asText()).contains("-->");
    assertThat(agent.call("delete_dag_spec", live).path("status").asText()).isEqualTo("dry_run");
  }

  private static Map<String, Object> with(Map<String, Object> dag, String name, Object value) {
    Map.Entry<String, Object> source = dag.entrySet().iterator().next();
    return Map.of(source.getKey(), source.getValue(), name, value);
  }

  private static Optional<JsonNode> loaded(LocalAirflow airflow, String dagId) {
    assertThat(
            airflow
                .call("GET", "/importErrors?filename_pattern=" + dagId, null)
                .orElseThrow()
                .path("import_errors"))
        .isEmpty();
    return airflow.call("GET", "/dags/" + dagId, null);
  }

  /** Each task's id and state, once the DAG's only run has ended. */
  private static List<String> finishedTasks(LocalAirflow airflow, String dagId) {
    String runs = "/dags/" + dagId + "/dagRuns";
    airflow.await(
        "a run of " + dagId + " to end",
        () ->
            airflow
                .call("GET", runs, null)
                .filter(
                    all ->
                        Set.of("success", "failed")
                            .contains(all.at("/dag_runs/0/state").asText())));
    return airflow
        .call("GET", runs + "/~/taskInstances", null)
        .orElseThrow()
        .path("task_instances")
        .valueStream()
        .map(task -> task.path("task_id").asText() + " " + task.path("state").asText())
        .toList();
  }
}
