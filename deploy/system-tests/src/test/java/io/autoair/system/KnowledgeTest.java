package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The knowledge base and research, in the packaged product. */
class KnowledgeTest {
  private static final String HOUSE = "/api/admin/kb/documents/house";

  @TempDir Path folder;

  @Test
  void docsMcpServesTheDocumentsAloneAndReadsNoConfiguration() {
    AutoAir autoair = new AutoAir(folder).with("AUTOAIR_NO_SUCH__KEY", "1");

    try (Agent agent = autoair.stdio("docs-mcp", line -> {})) {
      assertThat(agent.client().listTools().tools())
          .map(Tool::name)
          .containsExactly("kb_search", "kb_sources", "kb_status");
      assertThat(
              agent
                  .call("kb_search", Map.of("query", "poke or reschedule"))
                  .at("/items/0/source")
                  .asText())
          .isEqualTo("airflow-sensors");
      assertThat(agent.call("kb_sources", Map.of()).findValuesAsText("name")).contains("dagspec");
      assertThat(
              agent
                  .client()
                  .readResource(new ReadResourceRequest("autoair://docs/dagspec"))
                  .toString())
          .contains("# DagSpec");
    }
    try (Served served = autoair.serve("docs-mcp", "--http");
        Agent agent = served.agent()) {
      assertThat(agent.call("kb_status", Map.of()).path("documents").asInt()).isPositive();
    }
    assertThat(autoair.command("docs-mcp", "--http", "--host", "docs.test").run().err())
        .contains("not a loopback address");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anAdministratorAddsADocumentOverRestAndAnAgentDoesResearch() throws IOException {
    Path shelf = Files.createDirectory(folder.resolve("shelf"));
    Files.writeString(shelf.resolve("kiln.py"), "def fire():\n    '''Heats the oven.'''\n");
    AutoAir autoair =
        new AutoAir(folder)
            .with("AUTOAIR_AI__RESEARCH__PATHS", "[\"shelf\"]")
            .with("AUTOAIR_AI__RESEARCH__ONLINE", true)
            .with("AUTOAIR_AI__RESEARCH__ALLOWED_DOMAINS", "[]");
    Map<String, Object> marmalade = Map.of("query", "marmalade");
    String text = "{\"text\": \"# House\\n\\nMarmalade loads last.\"}";

    try (Served served = autoair.serve();
        Agent agent = served.agent()) {
      assertThat(Served.send(served.anonymous(HOUSE).DELETE()).statusCode()).isEqualTo(401);
      assertThat(send(served, "PUT", HOUSE, text).body()).contains("\"origin\":\"added\"");
      assertThat(send(served, "GET", HOUSE, "").body()).contains("Marmalade");
      assertThat(send(served, "GET", "/api/admin/kb/documents?limit=1", "").body())
          .contains("\"next_offset\":1");
      assertThat(agent.call("search_knowledge", marmalade).at("/items/0/name").asText())
          .isEqualTo("house");
      assertThat(send(served, "POST", "/api/operations/put_kb_document", text).statusCode())
          .isEqualTo(404);
      assertThat(send(served, "DELETE", HOUSE, "").statusCode()).isEqualTo(200);
      assertThat(agent.call("kb_search", marmalade).path("items")).isEmpty();

      assertThat(
              agent
                  .call("search_installed_docs", Map.of("query", "oven"))
                  .at("/items/0/name")
                  .asText())
          .isEqualTo("kiln.fire");
      assertThat(agent.call("read_source", Map.of("path", "kiln.fire")).path("text").asText())
          .startsWith("def fire");
      assertThat(agent.refusal("fetch_doc", Map.of("url", served.url() + "/api/meta")))
          .contains("ai.research.allowed_domains");
    }
  }

  private static HttpResponse<String> send(Served served, String method, String path, String body) {
    return Served.send(served.post(path, "").method(method, BodyPublishers.ofString(body)));
  }
}
