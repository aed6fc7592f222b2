package io.autoair.main.airflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActionsTest extends FakeAirflowTest {
  @Test
  void aTriggerWithNoDateSendsOne() {
    JsonNode result = call("trigger_dag", "{'dag_id':'shop','confirm':true}");
    assertThat(writes()).hasSize(1);
    JsonNode body = Json.read("body", writes().get(0).body());
    assertThat(body.path("logical_date").asText()).matches("\\d{4}-.*Z");
    assertThat(result.path("run_id")).isEqualTo(body.path("dag_run_id"));
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-01,2026-03-01T00:00:00Z",
    "2026-03-01 06:30,2026-03-01T06:30:00Z",
    "2026-03-01T06:00:00+01:00,2026-03-01T05:00:00Z"
  })
  void aDateIsUtcUnlessItSaysOtherwise(String given, String sent) {
    assertThat(
            call("trigger_dag", "{'dag_id':'shop','confirm':true,'logical_date':'" + given + "'}")
                .path("logical_date")
                .asText())
        .isEqualTo(sent);
  }

  @ParameterizedTest
  @CsvSource({"my run,true", "scheduled__1,true", "rerun_2026-01-01T00:00+01:00,false"})
  void aDryRunWarnsOfAnIdThatAirflowWouldRefuse(String runId, boolean warned) {
    airflow.list("GET /dags/shop/dagRuns", "dag_runs", 100, request -> List.of());
    String note =
        call("trigger_dag", "{'dag_id':'shop','run_id':'" + runId + "'}").path("note").asText();
    assertThat(note.contains("Airflow refuses")).as(note).isEqualTo(warned);
  }

  @Test
  void noErrorRepeatsConf() {
    String arguments = "{'dag_id':'shop','confirm':true,'conf':{'size':'" + SECRET + "'}}";
    airflow.on(
        "POST .*",
        request ->
            request.json(
                422,
                Map.of(
                    "detail",
                    List.of(Map.of("loc", List.of("body", "conf"), "input", request.body())))));
    assertThat(call("trigger_dag", arguments).toString())
        .contains("invalid")
        .doesNotContain(SECRET);
    dag.set(
        "params",
        json(
            "{'size':{'value':1,'schema':{'type':'integer'}},'shop':{'value':null,'schema':{'type':'string'}}}"));
    assertThat(call("trigger_dag", arguments).toString())
        .contains("conf.size: string found", "conf.shop is required")
        .doesNotContain(SECRET);
    assertThat(refusal("trigger_dag", "{'dag_id':'shop','conf':'" + SECRET + "'}"))
        .contains("not a JSON object")
        .doesNotContain("Marked");
    assertThat(writes()).hasSize(1);
  }

  @Test
  void aTriggerWhoseAnswerIsLostNamesTheIdToRetryWith() {
    airflow.on("POST .*", request -> request.json(504, Map.of()));
    assertThat(refusal("trigger_dag", "{'dag_id':'shop','confirm':true}"))
        .contains("retry with run_id manual__");
  }

  @Test
  void aClearThatHappenedIsNeverReportedAsAFailure() {
    airflow.on("GET /dags/shop", request -> request.json(500, Map.of()));
    assertThat(
            call("clear_tasks", "{'dag_id':'shop','run_id':'r1','confirm':true}")
                .path("status")
                .asText())
        .isEqualTo("triggered");
  }

  @Test
  void dryRunsChangeNothing() {
    assertThat(
            List.of(
                call("trigger_dag", "{'dag_id':'shop'}"),
                call("set_dag_paused", "{'dag_id':'shop','paused':true}"),
                call("clear_tasks", "{'dag_id':'shop','run_id':'r1'}"),
                call(
                    "create_backfill",
                    "{'dag_id':'shop','from_date':'2026-01-01','to_date':'2026-01-02'}")))
        .map(result -> result.path("status").asText())
        .containsOnly("dry_run");
    assertThat(writes())
        .hasSize(2)
        .allMatch(
            request ->
                request.target().getPath().endsWith("/dry_run")
                    || request.body().contains("\"dry_run\":true"));
  }

  @Test
  void aMisspeltTaskIsNotSkipped() {
    assertThat(
            refusal(
                "clear_tasks",
                "{'dag_id':'shop','run_id':'r1','task_ids':['laod'],'confirm':true}"))
        .contains("did you mean 'load'");
    assertThat(writes()).isEmpty();
  }
}
