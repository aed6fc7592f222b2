package io.autoair.main.airflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class LogsTest extends FakeAirflowTest {
  private static final String LOAD = "{'dag_id':'shop','run_id':'r1','task_id':'load'";

  private JsonNode log(String more, Object... events) {
    airflow.json(TASK + "/logs/.", Map.of("content", List.of(events)));
    return call("get_task_log", LOAD + more + "}");
  }

  @Test
  void eventsAndPlainLinesBothReadInOrder() {
    JsonNode events =
        log(
            "",
            json("{'event':'one','level':'info','timestamp':'2026-01-01T10:11:12.5Z'}"),
            json("{'event':'two','rows':3}"),
            json("{'event':'disk full','level':'error'}"));
    assertThat(events.path("log").asText())
        .isEqualTo("10:11:12 INFO one\ntwo rows=3\nERROR disk full");
    assertThat(events.path("exception").asText()).isEqualTo("disk full");
    JsonNode lines = log("", "one", "OSError: disk full", "bye");
    assertThat(lines.path("log").asText()).isEqualTo("one\nOSError: disk full\nbye");
    assertThat(lines.path("exception").asText()).isEqualTo("OSError: disk full");
  }

  @Test
  void theTasksExceptionLeadsWhateverFollowsIt() {
    JsonNode log =
        log(
            ",'tail':1",
            json(
                "{'event':'Task failed with exception','error_detail':[{'exc_type':'KeyError','exc_value':'sku','frames':[{'filename':'shop.py','lineno':7,'name':'load'}]},{'exc_type':'OSError','exc_value':'gone'}]}"),
            json(
                "{'event':'Failed to run task callback','error_detail':[{'exc_type':'TypeError','exc_value':'x'}]}"),
            "bye");
    assertThat(log.path("log").asText())
        .isEqualTo("KeyError: sku\n  at load (shop.py:7)\nCaused by OSError: gone\n\nbye");
    assertThat(log.path("note").asText()).contains("last 1 of its 3 lines");
  }

  @Test
  void aCutLeavesNoPartOfASecret() {
    assertThat(
            log(
                    ",'tail':2",
                    "-----BEGIN PRIVATE KEY-----",
                    "MIIE",
                    SECRET,
                    "-----END PRIVATE KEY-----",
                    "bye")
                .toString())
        .contains("bye")
        .doesNotContain(SECRET);
    for (int before : List.of(495, 31_992)) {
      assertThat(
              log("", "é\n".repeat(before / 2) + " " + SECRET + "-conf " + "\u0001€".repeat(2_000))
                  .toString())
          .doesNotContain("Mark");
    }
  }

  @Test
  void aListThatFailsIsStatedAndBlocksNothing() {
    airflow.on("GET /variables", request -> request.json(500, Map.of()));
    assertThat(log("", "fine").path("note").asText()).contains("did not list all its variables");
    airflow.on("GET /variables", request -> request.json(403, Map.of("detail", "Forbidden")));
    assertThat(log("", "fine").path("note").asText()).contains("hides its variables");
  }

  @Test
  void anIndexOfMinusOneIsNoIndex() {
    assertThat(log(",'map_index':-1", "fine").path("log").asText()).isEqualTo("fine");
  }

  @Test
  void aTryThatHasNotStartedIsNeverAskedFor() {
    assertThat(refusal("get_task_log", LOAD + ",'try_number':3}")).contains("use 1 to 2");
    task.put("state", "queued").put("try_number", 1);
    assertThat(log("").path("note").asText()).contains("has not run");
    assertThat(airflow.requests())
        .noneMatch(request -> request.target().getPath().contains("/logs/"));
  }

  @Test
  void aRunThatStandsStillIsExplained() {
    Supplier<String> why =
        () -> call("diagnose_dag_run", "{'dag_id':'shop'}").path("note").asText();
    task.put("state", "scheduled");
    assertThat(why.get()).contains("dagrun_timeout");
    run.put("state", "running");
    assertThat(why.get()).contains("load is scheduled", "pool 'etl' does not exist");
    run.put("logical_date", "2999-01-01T00:00:00Z");
    assertThat(why.get()).contains("wait until 2999");
    airflow.json("GET /monitor/health", json("{'scheduler':{'status':'unhealthy'}}"));
    assertThat(why.get()).contains("scheduler is not running");
  }

  @Test
  void aClearedTaskStillShowsWhyItsLastTryFailed() {
    task.putNull("state");
    airflow.json(
        TASK + "/logs/2",
        json(
            "{'content':[{'event':'Task failed with exception','error_detail':[{'exc_type':'KeyError','exc_value':'day'}]}]}"));
    assertThat(
            call("get_task_log", "{'dag_id':'shop','run_id':'r1','task_id':'load'}")
                .path("exception")
                .asText())
        .isEqualTo("KeyError: day");
  }

  @Test
  void aUserWhoMayNotReadLogsStillLearnsWhichTaskFailed() {
    airflow.on(TASK + "/logs/2", request -> request.json(403, Map.of("detail", "Forbidden")));
    assertThat(call("diagnose_dag_run", "{'dag_id':'shop'}").path("note").asText())
        .contains("load failed first", "The log could not be read")
        .doesNotContain("no exception");
  }
}
