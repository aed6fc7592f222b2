package io.autoair.system;

import static io.autoair.system.Served.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.operations.Json;
import io.autoair.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to serve that need no sign-in. */
class ModesTest {
  private static final String LIST = Messages.request(1, "tools/list", Map.of());
  private static final String SAVE =
      Messages.call(2, "save_dag_spec", Map.of("spec", Messages.SPEC));

  @TempDir Path folder;

  @Test
  void withNoSignInEveryoneIsAViewerOnThisMachineAlone() {
    AutoAir autoair =
        new AutoAir(folder).with("AUTOAIR_SERVER__PUBLIC_URL", "https://tunnel.example/a");
    try (Served server = autoair.serve("mcp", "--http")) {
      assertThat(send(server.anonymous("/api/me")).body()).contains("\"roles\":[\"Viewer\"]");
      assertThat(send(server.post("/mcp", SAVE)).body())
          .contains("missing AutoAir permission 'spec:write'");
      assertThat(
              send(server
                      .post("/mcp", LIST)
                      .header("Host", "Tunnel.example")
                      .header("Origin", "https://tunnel.example"))
                  .statusCode())
          .isEqualTo(200);
      for (String name : List.of("site.example", "tunnel.example.site.example", "tunnelxexample")) {
        assertThat(send(server.post("/mcp", LIST).header("Host", name)).statusCode())
            .isEqualTo(403);
        assertThat(send(server.post("/mcp", LIST).header("Origin", "https://" + name)).statusCode())
            .isEqualTo(403);
      }
      assertThat(send(server.anonymous("/q/metrics")).body())
          .contains("operation=\"save_dag_spec\",outcome=\"forbidden\"");
    }
  }

  @Test
  void anonymousRolesAndAProfileCanBeChosen() {
    AutoAir autoair = new AutoAir(folder).with("AUTOAIR_IAM__ANONYMOUS_ROLES", "[\"Admin\"]");
    try (Served server =
        autoair.serve("mcp-serve", "--http", "--no-auth", "--profile", "operate")) {
      assertThat(send(server.post("/mcp", LIST)).body())
          .contains("\"name\":\"clear_tasks\"")
          .doesNotContain("\"name\":\"list_notifiers\"");
      assertThat(send(server.post("/mcp", SAVE)).body()).contains("dry_run");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mcp --http", "mcp-serve --http --no-auth", "serve --no-auth"})
  void anOpenServerRefusesToListenBeyondLoopback(String command) {
    var result =
        new AutoAir(folder)
            .with("AUTOAIR_IAM__JWT__SECRET", "set")
            .command((Object[]) (command + " --port 0 --host 0.0.0.0").split(" ", -1))
            .run();
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("not a loopback address", "no sign-in");
  }

  @Test
  void theSecondLauncherServesStdioThroughALinkWithFlagsAndAProfile() throws IOException {
    Path link =
        Files.createSymbolicLink(
            folder.resolve("link"), AutoAir.LAUNCHER.resolveSibling("autoair-mcp"));
    String replies =
        new AutoAir(folder)
            .with("AUTOAIR_FEATURES__DEPLOY", false)
            .inFolder(Command.of(link, "--profile", "author"))
            .input(LIST + "\n" + SAVE + "\n")
            .run()
            .successfulOutput();
    assertThat(replies)
        .contains("\"name\":\"validate_dag_spec\"", "save_dag_spec is turned off")
        .doesNotContain("\"name\":\"save_dag_spec\"", "\"name\":\"clear_tasks\"");
  }

  @Test
  void overStdioTheUserCanBeNamed() {
    Map<String, Object> edit =
        Map.of(
            "spec",
            Messages.SPEC,
            "patch",
            List.of(Map.of("op", "add", "path", "/description", "value", "x")));
    String draft =
        Json.read("reply", stdio("one", Messages.call(1, "apply_spec_patch", edit)))
            .at("/result/structuredContent/draft")
            .asText();
    String use = Messages.call(2, "validate_dag_spec", Map.of("draft", draft));
    assertThat(stdio("one", use)).contains("\"valid\":true");
    assertThat(stdio("two", use)).contains("you have no draft");
  }

  @Test
  void memoriesOnStdioBelongToTheNamedUser() {
    stdio("one", Messages.call(1, "remember", Map.of("text", "Use the pool quiet.")));

    String list = Messages.call(2, "list_memories", Map.of());
    assertThat(stdio("one", list)).contains("pool quiet");
    assertThat(stdio("two", list)).contains("items").doesNotContain("pool quiet");
  }

  private String stdio(String user, String message) {
    return new AutoAir(folder)
        .with("AUTOAIR_MCP_USER", user)
        .command("mcp-serve")
        .input(message + "\n")
        .run()
        .successfulOutput();
  }
}
