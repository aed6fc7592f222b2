package io.autoair.main.airflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OptimizerTest extends FakeAirflowTest {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  private static ObjectNode timed(String state, int start, int end) {
    return json(
        "{'state':'%s','duration':0,'start_date':'%s','end_date':'%s'}"
            .formatted(state, START.plusSeconds(start), START.plusSeconds(end)));
  }

  private static ObjectNode instance(String id, int tries, int ready, int start, int end) {
    return timed("success", start, end)
        .put("task_id", id)
        .put("try_number", tries)
        .put("scheduled_when", START.plusSeconds(ready).toString())
        .put("queued_when", START.plusSeconds(start).toString());
  }

  /** Six runs, each due 100 s before the one ahead of it ends. */
  private JsonNode optimize(int sensorSeconds, int tries, int timeoutSeconds) {
    save(
        "[{'id':'wait','operator':'FileSensor','args':{'filepath':'x'}},{'id':'load','operator':'BashOperator','args':{'bash_command':'true'}},{'id':'tidy','kind':'python','code':'def tidy(): pass'}]");
    String timeout = "'execution_timeout':{'days':0,'seconds':" + timeoutSeconds + "}";
    airflow
        .json(
            "GET .*/tasks",
            json(
                "{'tasks':[{'task_id':'wait','operator_name':'FileSensor','downstream_task_ids':['load','tidy']},{'task_id':'load',"
                    + timeout
                    + "},{'task_id':'tidy',"
                    + timeout
                    + "}]}"))
        .list(
            "GET .*/dagRuns",
            "dag_runs",
            100,
            request ->
                IntStream.range(0, 6)
                    .mapToObj(
                        at ->
                            timed("success", at * 2000, at * 2000 + 2000)
                                .put("dag_run_id", "r" + at)
                                .put("run_after", START.plusSeconds(at * 2000L - 100).toString()))
                    .toList())
        .list(
            "GET .*/taskInstances",
            "task_instances",
            100,
            request ->
                List.of(
                    instance("wait", 1, 0, 0, sensorSeconds),
                    instance("load", tries, 900, 900, 1500),
                    instance("tidy", 1, 900, 1500, 1510)));
    return call("optimize_dag_parameters", "{'dag_id':'shop'}");
  }

  @Test
  void tooFewRunsAreSaidToBe() {
    JsonNode result = call("optimize_dag_parameters", "{'dag_id':'shop'}");
    assertThat(result.path("suggestions")).isEmpty();
    assertThat(result.path("note").asText()).contains("Too few runs", "1 finished");
  }

  @Test
  void aWellSetDagGetsNoSuggestion() {
    JsonNode result = optimize(5, 1, 3600);
    assertThat(result.path("suggestions")).isEmpty();
    assertThat(result.path("critical_path").findValuesAsText("task_id"))
        .containsExactly("wait", "load");
  }

  @Test
  void eachSuggestionHasEvidenceAndAPatchThatApplies() {
    dag.put("max_active_tasks", 1).put("max_active_runs", 1);
    JsonNode suggestions = optimize(900, 2, 0).path("suggestions");
    assertThat(suggestions.findValuesAsText("evidence"))
        .hasSize(6)
        .allMatch(evidence -> evidence.matches(".*\\d.*"));
    ObjectNode arguments = json("{'dag_id':'shop'}");
    suggestions.forEach(
        suggestion -> arguments.withArray("patch").addAll((ArrayNode) suggestion.path("patch")));
    assertThat(arguments.path("patch"))
        .map(step -> step.path("path").asText() + "=" + step.path("value").asText())
        .containsExactly(
            "/max_active_tasks=2",
            "/max_active_runs=2",
            "/nodes/wait/args/mode=reschedule",
            "/nodes/load/args/retries=2",
            "/nodes/load/args/execution_timeout=30m",
            "/nodes/tidy/args/execution_timeout=5m");
    assertThat(call("apply_spec_patch", arguments).path("valid").asBoolean()).isTrue();
  }
}
