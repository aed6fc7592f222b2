package io.autoair.main.airflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Credentials;
import io.autoair.testing.FakeAirflow;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReachingAirflowTest extends FakeAirflowTest {
  private static final Map<String, String> CALLS =
      Map.ofEntries(
          Map.entry("list_connections", "{}"),
          Map.entry("list_variables", "{}"),
          Map.entry("get_dag_status", "{'dag_id':'shop'}"),
          Map.entry("list_dag_runs", "{'dag_id':'shop'}"),
          Map.entry("diagnose_dag_run", "{'dag_id':'shop'}"),
          Map.entry("optimize_dag_parameters", "{'dag_id':'shop'}"),
          Map.entry("get_task_log", "{'dag_id':'shop','run_id':'r1','task_id':'load'}"),
          Map.entry("trigger_dag", "{'dag_id':'shop','confirm':true}"),
          Map.entry("set_dag_paused", "{'dag_id':'shop','paused':true,'confirm':true}"),
          Map.entry("clear_tasks", "{'dag_id':'shop','run_id':'r1','confirm':true}"),
          Map.entry(
              "create_backfill",
              "{'dag_id':'shop','from_date':'2026-01-01','to_date':'2026-01-01','confirm':true}"));
  private static final byte[] PAGE = "<html>Sign in</html>".getBytes(StandardCharsets.UTF_8);

  private void everyToolSays(String words) {
    CALLS.forEach(
        (tool, arguments) ->
            assertThat(refusal(tool, arguments))
                .as(tool)
                .contains(words)
                .doesNotContain(TOKEN, "<html"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Bearer ", " bearer  Bearer "})
  void everyRequestCarriesTheTokenWithOnePrefix(String prefix) {
    caller = caller.with(Credentials.of(prefix + TOKEN + "\n"));
    CALLS.forEach(
        (tool, arguments) -> assertThat(call(tool, arguments).toString()).doesNotContain(SECRET));
    assertThat(airflow.requests())
        .map(FakeAirflow.Request::authorization)
        .containsOnly(List.of("Bearer " + TOKEN));
    assertThat(caller.toString()).doesNotContain(TOKEN);
  }

  @Test
  void aRedirectToALoginPageIsNotFollowed() {
    airflow.on(
        ".*",
        request -> {
          request.exchange().getResponseHeaders().set("Location", "/login");
          request.send(302, "text/html", PAGE);
        });
    everyToolSays("did not accept the credentials");
    assertThat(airflow.requests())
        .noneMatch(request -> request.target().getPath().equals("/login"));
  }

  @ParameterizedTest
  @CsvSource({
    "401,Token Expired,did not accept the credentials",
    "403,Invalid JWT token,did not accept the credentials",
    "403,Forbidden,does not allow your user",
    "500,oops,with status 500"
  })
  void aRefusalIsNamed(int status, String detail, String words) {
    airflow.on(".*", request -> request.json(status, Map.of("detail", detail)));
    everyToolSays(words);
  }

  @Test
  void aTokenThatNoHeaderCanCarryIsNotQuoted() {
    caller = caller.with(Credentials.of(TOKEN + "\nmore"));
    everyToolSays("did not accept the credentials");
  }

  @Test
  void aPageIsNotAnAnswer() {
    airflow.on(".*", request -> request.send(200, "text/html", PAGE));
    everyToolSays("answered an HTML page");
  }

  @Test
  void airflow2IsNamedByItsVersion() {
    airflow
        .on(".*", request -> request.send(404, "text/html", PAGE))
        .json("GET /api/v1/version", Map.of("version", "2.10.5"));
    everyToolSays("is Airflow 2.10.5");
  }

  @Test
  void withoutAnAddressTheToolsSayWhatToSet() {
    service = service(Map.of());
    everyToolSays("set AUTOAIR_AIRFLOW_URL");
  }

  @Test
  void whileAirflowIsStoppedADagCanStillBeSaved() {
    airflow.close();
    everyToolSays("cannot be reached");
    JsonNode dryRun =
        call(
            "save_dag_spec",
            "{'spec':{'dag_id':'shop','schedule':null,'nodes':[{'id':'a','operator':'EmptyOperator','args':{'pool':'etl'}}]}}");
    assertThat(dryRun.path("status").asText()).isEqualTo("dry_run");
    assertThat(dryRun.findValuesAsText("rule")).contains("unchecked-names");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theTimeoutCoversHeadersAndBody(boolean startsAnswering) {
    service = service(Map.of("AUTOAIR_AIRFLOW_URL", airflow.url(), "AUTOAIR_AIRFLOW_TIMEOUT", "1"));
    airflow.on(
        ".*",
        request -> {
          if (startsAnswering) {
            OutputStream body = request.stream("application/json");
            body.write('{');
            body.flush();
          }
          Thread.sleep(Long.MAX_VALUE);
        });
    assertThat(refusal("list_variables", "{}")).contains("within 1 s");
  }

  @Test
  void forbiddingWritesStopsEveryActionBeforeAirflow() {
    service =
        service(
            Map.of("AUTOAIR_AIRFLOW_URL", airflow.url(), "AUTOAIR_AI__MCP__ALLOW_WRITES", "false"));
    CALLS.forEach(
        (tool, arguments) -> {
          if (arguments.contains("confirm")) {
            assertThat(refusal(tool, arguments)).contains("allow_writes");
          }
        });
    assertThat(airflow.requests()).isEmpty();
  }

  @Test
  void anIdStaysOneSegment() {
    refusal("list_dag_runs", "{'dag_id':'shop','run_id':'a+b c?d#e'}");
    assertThat(airflow.requests())
        .map(request -> request.target().toString())
        .contains("/api/v2/dags/shop/dagRuns/a%2Bb%20c%3Fd%23e");
    assertThat(refusal("list_dag_runs", "{'dag_id':'../variables'}")).contains("cannot address");
    assertThat(refusal("list_dag_runs", "{'dag_id':'~'}")).contains("names no DAG");
  }

  @ParameterizedTest
  @CsvSource({"100,100", "100,0", "100,500", "30,70"})
  void cappedPagesStillGiveEveryConnectionOnce(int cap, int limit) {
    List<String> ids = IntStream.range(0, 250).mapToObj(number -> "c" + number).toList();
    airflow.list(
        "GET /connections",
        "connections",
        cap,
        request -> ids.stream().map(id -> Map.of("connection_id", id)).toList());
    List<String> seen = new ArrayList<>();
    for (String offset = "0"; !offset.isEmpty(); ) {
      JsonNode page = call("list_connections", "{'limit':" + limit + ",'offset':" + offset + "}");
      seen.addAll(page.findValuesAsText("conn_id"));
      offset = page.path("next_offset").asText();
    }
    assertThat(seen).isEqualTo(ids);
  }
}
