package io.autoair.system;

import static io.autoair.testing.ModelReply.stall;
import static io.autoair.testing.ModelReply.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Json;
import io.autoair.testing.ModelReply;
import io.autoair.testing.ModelStandIn;
import io.autoair.testing.Vendor;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Slow calls through the transports: progress, cancellation, and room for the quick ones. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ModelCallsTest {
  private static final String TOOL = "generate_dag_from_prompt";
  private static final Map<String, Object> PROMPT = Map.of("prompt", "Greet");
  private static final String EITHER = "application/json, text/event-stream";
  private static final ModelReply GOOD = text(Json.write(Messages.SPEC));

  private final ModelStandIn model = new ModelStandIn(Vendor.ANTHROPIC);
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private AutoAir autoair;
  private Served server;

  @BeforeAll
  void start(@TempDir Path folder) {
    autoair = new AutoAir(folder).with("JAVA_OPTS", "-Xmx256m");
    model.settings().forEach(autoair::with);
    server = autoair.serve();
  }

  @AfterAll
  void stop() {
    server.close();
    model.close();
  }

  @Test
  void aDraftIsSavedAndItsRepairRemembersTheSavedVersion() {
    model.then(GOOD, text("[{\"op\":\"add\",\"path\":\"/description\",\"value\":\"new\"}]"));
    try (Agent agent = server.agent()) {
      var streamed =
          agent.client().callTool(new CallToolRequest(TOOL, PROMPT, Map.of("progressToken", "t")));
      String draft = Json.MAPPER.valueToTree(streamed.structuredContent()).path("draft").asText();
      String etag =
          agent
              .call("save_dag_spec", Map.of("draft", draft, "confirm", true))
              .path("current_etag")
              .asText();
      JsonNode fixed =
          agent.call("fix_dag_spec", Map.of("dag_id", "greeting", "instruction", "Describe it"));
      Map<String, Object> save = Map.of("draft", fixed.path("draft").asText());
      assertThat(agent.call("save_dag_spec", save).path("diff").asText()).contains("new");

      Map<String, Object> other =
          Map.of("dag_id", "greeting", "doc_md", "theirs", "nodes", Messages.SPEC.get("nodes"));
      agent.call("save_dag_spec", Map.of("spec", other, "confirm", true, "base_etag", etag));
      assertThat(agent.call("save_dag_spec", save).path("status").asText()).isEqualTo("conflict");
    }
  }

  @Test
  void onlyACallThatAsksForProgressAndMakesSomeIsStreamed() {
    model.then(GOOD, GOOD, GOOD);
    HttpResponse<String> streamed = post("/mcp", withToken(1, TOOL, PROMPT), EITHER).join();
    assertThat(streamed.headers().firstValue("Content-Type")).hasValue("text/event-stream");
    List<JsonNode> events =
        streamed
            .body()
            .lines()
            .filter(line -> line.startsWith("data: "))
            .map(line -> Json.read("event", line.substring(6)))
            .toList();
    assertThat(events).hasSize(2);
    assertThat(events.get(0).path("method").asText()).isEqualTo("notifications/progress");
    assertThat(events.get(0).at("/params/progressToken").intValue()).isEqualTo(1);
    assertThat(events.get(1).at("/result/structuredContent/valid").asBoolean()).isTrue();

    for (var plain :
        List.of(
            post("/mcp", Messages.call(2, TOOL, PROMPT), EITHER),
            post("/mcp", withToken(3, TOOL, PROMPT), "application/json"),
            post(
                "/mcp",
                withToken(4, "validate_dag_spec", Map.of("spec", Messages.SPEC)),
                EITHER))) {
      assertThat(
              Json.read("reply", plain.join().body())
                  .at("/result/structuredContent/valid")
                  .asBoolean())
          .isTrue();
    }
  }

  @Test
  void restStreamsWhenAsked() {
    model.then(GOOD, ModelReply.error(400, "no"), GOOD);
    String path = "/api/operations/" + TOOL;
    assertThat(post(path, Json.write(PROMPT), EITHER).join().body())
        .startsWith("event: progress\ndata: {\"progress\":1,")
        .contains("event: message\ndata: {\"valid\":true");
    assertThat(post(path, Json.write(PROMPT), EITHER).join().body())
        .contains("event: error-503\ndata: {\"error\":");
    assertThat(post(path, Json.write(PROMPT), "*/*").join().body()).startsWith("{\"valid\":true");
  }

  @Test
  void aNotificationOrAClosedConnectionEndsTheRequestToTheVendor() {
    var notified = stalled("/mcp", withToken(11, TOOL, PROMPT));
    assertThat(post("/mcp", Messages.cancellation(11), EITHER).join().statusCode()).isEqualTo(202);
    model.awaitHangUps(1);
    assertThat(notified.join().body()).contains("cancelled");

    for (var call :
        List.of(
            stalled("/mcp", withToken(12, TOOL, PROMPT)),
            stalled("/mcp", Messages.call(13, TOOL, PROMPT)),
            stalled("/api/operations/" + TOOL, Json.write(PROMPT)))) {
      call.cancel(true);
      model.awaitHangUps(1);
    }
  }

  @Test
  void validationIsAnsweredWhileTheMostCallsWaitAndOneMoreIsRefused() {
    int before = model.prompts().size();
    IntStream.range(0, 256).forEach(call -> model.then(stall()));
    var waiting =
        IntStream.range(0, 256)
            .mapToObj(id -> post("/mcp", withToken(100 + id, TOOL, PROMPT), EITHER))
            .toList();
    model.awaitRequests(before + 256);

    assertThat(
            post(
                    "/api/operations/validate_dag_spec",
                    Json.write(Map.of("spec", Messages.SPEC)),
                    EITHER)
                .join()
                .body())
        .contains("\"valid\":true");
    assertThat(post("/api/operations/" + TOOL, Json.write(PROMPT), EITHER).join().body())
        .contains("max_concurrent_calls");
    IntStream.range(0, 256)
        .forEach(id -> post("/mcp", Messages.cancellation(100 + id), EITHER).join());
    waiting.forEach(CompletableFuture::join);
    model.awaitHangUps(256);
  }

  @Test
  void onStdioSlowCallsLeaveRoomAndACancelledOneGetsNoReply() {
    try (ModelStandIn silent =
        new ModelStandIn(Vendor.OLLAMA)
            .otherwise(prompt -> prompt.contains("Quickly") ? GOOD : stall())) {
      List<String> lines = new ArrayList<>();
      IntStream.range(0, 40).forEach(id -> lines.add(Messages.call(id, TOOL, PROMPT)));
      lines.add(withToken(99, TOOL, Map.of("prompt", "Quickly")));
      IntStream.range(0, 40).forEach(id -> lines.add(Messages.cancellation(id)));
      var command = autoair.command("mcp").input(String.join("\n", lines));
      silent.settings().forEach(command::env);
      assertThat(command.run().successfulOutput().lines())
          .satisfiesExactly(
              progress ->
                  assertThat(progress).contains("notifications/progress", "\"progressToken\":99"),
              reply -> assertThat(reply).contains("\"id\":99", "\"valid\":true"));
    }
  }

  private CompletableFuture<HttpResponse<String>> stalled(String path, String json) {
    int before = model.then(stall()).prompts().size();
    var call = post(path, json, EITHER);
    model.awaitRequests(before + 1);
    return call;
  }

  private CompletableFuture<HttpResponse<String>> post(String path, String json, String accept) {
    return http.sendAsync(
        server.post(path, json).header("Accept", accept).build(), BodyHandlers.ofString());
  }

  private static String withToken(int id, String tool, Object arguments) {
    return Messages.request(
        id,
        "tools/call",
        Map.of("name", tool, "arguments", arguments, "_meta", Map.of("progressToken", id)));
  }
}
