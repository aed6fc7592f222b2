package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Json;
import io.autoair.testing.Command;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MCP on stdio, as bytes. */
class StdioTest {
  @TempDir Path folder;

  /** Fails unless each line is one JSON-RPC message. */
  private static Map<String, JsonNode> repliesById(Command.Result result) {
    return result
        .successfulOutput()
        .lines()
        .map(line -> Json.read("line", line))
        .peek(reply -> assertThat(reply.path("jsonrpc").asText()).isEqualTo("2.0"))
        .collect(Collectors.toMap(reply -> reply.get("id").asText(), reply -> reply));
  }

  @Test
  void standardOutputCarriesOnlyTheProtocolAndEveryRequestIsAnswered() {
    String session =
        String.join(
            "\r\n",
            "\uFEFF" + Messages.INITIALIZE,
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}",
            "",
            Messages.call("good", "generate_code", Map.of("spec", Messages.SPEC)),
            Messages.call("bad", "get_dag_spec", Map.of("dag_id", "absent")),
            "not JSON");
    Command.Result result =
        new AutoAir(folder)
            .with("AUTOAIR_DEBUG", true)
            .with("AUTOAIR_UNHEARD_OF", 1)
            .with("LC_ALL", "C")
            .command("mcp")
            .input(session)
            .run();

    Map<String, JsonNode> replies = repliesById(result);
    assertThat(replies).containsOnlyKeys("start", "good", "bad", "null");
    assertThat(replies.get("good").at("/result/structuredContent/code").asText())
        .contains("grüß dich");
    assertThat(replies.get("bad").at("/result/isError").asBoolean()).isTrue();
    assertThat(result.err()).contains("tools/call", "AUTOAIR_UNHEARD_OF");
  }

  @Test
  void aRequestPastALimitIsRefusedByItsIdAndTheNextIsServed() {
    String huge = "{\"params\":\"" + "x".repeat(Json.MAX_REQUEST_BYTES + 1) + "\",\"id\":1}";
    String deep = "{\"params\":" + "[".repeat(5_000) + "]".repeat(5_000) + ",\"id\":2}";
    String large =
        Messages.call(3, "validate_dag_spec", Map.of("spec", Messages.specOfMegabytes(15)));

    Map<String, JsonNode> replies =
        repliesById(
            new AutoAir(folder).command("mcp").input(String.join("\n", huge, deep, large)).run());
    assertThat(replies.get("1").at("/error/message").asText()).contains("20 MB");
    assertThat(replies.get("2").at("/error/message").asText()).contains("nesting");
    assertThat(replies.get("3").at("/result/structuredContent/valid").asBoolean()).isTrue();
  }
}
