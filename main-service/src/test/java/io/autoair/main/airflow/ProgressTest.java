package io.autoair.main.airflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Json;
import io.autoair.testing.Concurrently;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest extends FakeAirflowTest {
  private String deployment() {
    return call("get_dag_status", "{'dag_id':'shop'}").path("deployment").asText();
  }

  private void importError(String file, String year) {
    airflow.json(
        "GET /importErrors",
        json(
            "{'import_errors':[{'filename':'"
                + file
                + "','timestamp':'"
                + year
                + "-01-01T00:00:00Z','stack_trace':'boom'}]}"));
  }

  @Test
  void onlyTheSavedVersionCountsAsLoaded() {
    assertThat(deployment()).isEqualTo("not_saved_here");
    save("[{'id':'a','operator':'EmptyOperator'}]");
    airflow.json("GET /dagSources/shop", Map.of("content", "an older version"));
    assertThat(deployment()).isEqualTo("pending");
    airflow.json(
        "GET /dagSources/shop",
        Map.of("content", call("get_dag_code", "{'dag_id':'shop'}").path("code")));
    importError("workshop.py", "2999");
    assertThat(deployment()).isEqualTo("loaded");
    importError("shop.py", "2001");
    assertThat(deployment()).as("an error of the version before").isEqualTo("pending");
    importError("team/shop.py", "2999");
    assertThat(deployment()).isEqualTo("import_failed");
    dag.put("relative_fileloc", "team/shop.py");
    assertThat(deployment()).isEqualTo("import_failed");
    dag.put("relative_fileloc", "shop.py");
    assertThat(deployment()).as("an error of a namesake in another folder").isEqualTo("loaded");
  }

  @Test
  void aFileThatWasChangedOutsideShowsAsDrift() throws IOException {
    save("[{'id':'a','operator':'EmptyOperator'}]");
    assertThat(call("get_dag_status", "{'dag_id':'shop'}").path("drifted").asText())
        .isEqualTo("false");
    Folders.write(root, "dags/shop.py", "# by hand");
    assertThat(call("get_dag_status", "{'dag_id':'shop'}").path("drifted").asText())
        .isEqualTo("true");
  }

  @Test
  void aWaitEndsAtItsLimitOrWhenItIsPointless() {
    run.put("state", "queued");
    assertThat(call("list_dag_runs", "{'dag_id':'shop','wait_seconds':1}").path("note").asText())
        .contains("Waited 1 s");
    dag.put("is_paused", true);
    assertThat(call("list_dag_runs", "{'dag_id':'shop','wait_seconds':120}").path("note").asText())
        .contains("paused")
        .doesNotContain("Waited");
  }

  @Test
  void oneCallerCannotFillEveryWorkerWithWaits() {
    run.put("state", "running");
    List<String> notes =
        Concurrently.run(
            9,
            unused -> {
              String note =
                  call("list_dag_runs", "{'dag_id':'shop','run_id':'r1','wait_seconds':120}")
                      .path("note")
                      .asText();
              airflow.json("GET .*/r1", json("{'state':'success'}"));
              return note;
            });
    assertThat(notes).filteredOn(note -> note.contains("Too many calls are waiting")).hasSize(1);
  }

  @Test
  void aDryRunWarnsOfWhatAirflowLacks() {
    airflow
        .list(
            "GET /connections",
            "connections",
            100,
            request -> List.of(Map.of("connection_id", "warehouse")))
        .list("GET /variables", "variables", 100, request -> List.of(Map.of("key", "region")));
    ObjectNode arguments =
        Json.MAPPER
            .createObjectNode()
            .put(
                "spec",
                """
        dag_id: shop
        schedule: null
        default_args: {pool: etl}
        nodes:
          - {id: a, operator: SQLExecuteQueryOperator, args: {conn_id: warehuose, sql: select 1}}
          - id: b
            operator: BashOperator
            args:
              bash_command: echo {{ var.value.region }} {{ var.json.limits.top }} {{ var.value.get('optional', 1) }} {{ conn.warehouse.host }}
          - id: c
            kind: python
            code: |
              def c():
                  from airflow.sdk import Variable
                  return Variable.get("bucket"), Variable.get("other", default=1)
        """);
    JsonNode dryRun = call("save_dag_spec", arguments);
    assertThat(dryRun.path("status").asText()).as("%s", dryRun).isEqualTo("dry_run");
    assertThat(dryRun.findValuesAsText("message"))
        .filteredOn(message -> message.startsWith("Airflow has no"))
        .map(message -> message.replaceAll("Airflow has no |[;?] (Otherwise|create).*", ""))
        .containsExactly(
            "connection 'warehuose'; did you mean 'warehouse'",
            "variable 'limits'",
            "variable 'bucket'",
            "pool 'etl'");
  }
}
