package io.autoair.main.airflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.main.MainService;
import io.autoair.operations.Caller;
import io.autoair.operations.Credentials;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.testing.FakeAirflow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Calls the tools through the Dispatcher, against a server that has one DAG with one failed run.
 */
abstract class FakeAirflowTest {
  static final String TOKEN = "the-callers-token";
  static final String SECRET = "Marked-S3cret";
  static final String TASK = "GET /dags/shop/dagRuns/r1/taskInstances/load";

  @TempDir Path root;
  FakeAirflow airflow;
  Dispatcher service;
  Caller caller = Caller.local().with(Credentials.of(TOKEN));
  final ObjectNode dag =
      json(
          "{'dag_id':'shop','is_paused':false,'is_stale':false,'timetable_summary':'@daily','max_active_tasks':16,'max_active_runs':16}");
  final ObjectNode run =
      json(
          "{'dag_run_id':'r1','state':'failed','run_type':'manual','conf':{'note':'"
              + SECRET
              + "-conf'}}");
  final ObjectNode task =
      json("{'task_id':'load','state':'failed','try_number':2,'map_index':-1,'pool':'etl'}");

  @BeforeEach
  void start() throws IOException {
    airflow =
        new FakeAirflow()
            .json(".* /dags/shop(/details)?", dag)
            .json("GET /dags/shop/tasks", Map.of("tasks", List.of(task)))
            .json("GET /dags/shop/dagRuns/r1", run)
            .on(
                "POST /dags/shop/dagRuns",
                request -> request.json(200, Json.read("body", request.body())))
            .list("GET /dags/shop/dagRuns", "dag_runs", 100, request -> inState(request, run))
            .list(
                "GET .*/r1/taskInstances", "task_instances", 100, request -> inState(request, task))
            .json(TASK, task)
            .json(TASK + "/logs/[12]", Map.of("content", List.of("a line")))
            .json("POST .*/clearTaskInstances", Map.of("task_instances", List.of(task)))
            .json(
                "POST /backfills.*",
                Map.of("backfills", List.of(Map.of("logical_date", "2026-01-01T00:00:00Z"))))
            .json("GET /importErrors", Map.of("import_errors", List.of()));
    for (String name : List.of("connections", "variables", "pools")) {
      airflow.list("GET /" + name, name, 100, request -> List.of());
    }
    service = service(Map.of("AUTOAIR_AIRFLOW_URL", airflow.url() + "/"));
  }

  @AfterEach
  void stop() {
    airflow.close();
  }

  Dispatcher service(Map<String, String> settings) {
    Map<String, String> variables = new HashMap<>(settings);
    variables.put("AUTOAIR_HOME", "home");
    return MainService.dispatcher(new Configuration(variables, root));
  }

  private static List<JsonNode> inState(FakeAirflow.Request request, JsonNode member) {
    String query = request.target().getQuery();
    return !query.contains("state=") || query.contains("state=" + member.path("state").asText())
        ? List.of(member)
        : List.of();
  }

  /** With single quotes for double ones. */
  static ObjectNode json(String text) {
    return (ObjectNode) Json.read("test", text.replace('\'', '"'));
  }

  JsonNode call(String tool, String arguments) {
    return call(tool, json(arguments));
  }

  JsonNode call(String tool, JsonNode arguments) {
    return Json.MAPPER.valueToTree(service.call(caller, tool, arguments));
  }

  String refusal(String tool, String arguments) {
    return assertThrows(Refusal.class, () -> call(tool, arguments)).getMessage();
  }

  void save(String nodes) {
    assertThat(
            call(
                    "save_dag_spec",
                    "{'confirm':true,'spec':{'dag_id':'shop','schedule':null,'nodes':"
                        + nodes
                        + "}}")
                .path("status")
                .asText())
        .isEqualTo("saved");
  }

  List<FakeAirflow.Request> writes() {
    return airflow.requests().stream().filter(request -> !request.method().equals("GET")).toList();
  }
}
