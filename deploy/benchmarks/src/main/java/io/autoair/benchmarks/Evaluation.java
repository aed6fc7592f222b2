package io.autoair.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.PackagedText;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.operations.Json;
import io.autoair.testing.RealParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Has the configured model write DAGs, and real Airflow say whether each is the one asked for. */
public final class Evaluation {
  /**
   * By name: a {@code prompt}, and the {@code tasks}, {@code edges} and {@code schedule} that it
   * means.
   */
  public static final ObjectNode CASES =
      SpecReader.read(PackagedText.of(Evaluation.class, "prompts.yaml")).tree();

  /** {@code problem} is empty for a right DAG. */
  public record Verdict(
      boolean calledValid, boolean loads, String problem, int attempts, long tokens) {}

  private Evaluation() {}

  static void run(Programs programs) throws IOException {
    Map<String, Verdict> verdicts =
        judge(programs.start(programs.autoair("mcp")), programs.folder());
    Table table =
        new Table(
            "DAGs from prompts, by " + System.getenv("AUTOAIR_AI__LLM__MODEL"),
            "Prompt",
            "Called valid",
            "Loads",
            "Attempts",
            "Tokens",
            "Problem");
    verdicts.forEach(
        (name, it) ->
            table.row(
                name,
                it.calledValid(),
                it.loads(),
                it.attempts(),
                it.tokens(),
                it.problem().replace('\n', ' ')));
    System.out.printf(
        "%nOf %d, Airflow loads %d, and %d have the right graph.%n",
        verdicts.size(),
        verdicts.values().stream().filter(Verdict::loads).count(),
        verdicts.values().stream().filter(it -> it.problem().isEmpty()).count());
  }

  /** {@code server} is {@code autoair mcp}, and {@code folder} is for scratch files. */
  public static Map<String, Verdict> judge(Process server, Path folder) throws IOException {
    Pipe pipe = new Pipe(server);
    Path files = Files.createDirectories(folder.resolve("written"));
    Map<String, JsonNode> results = new LinkedHashMap<>();
    for (var named : CASES.properties()) {
      System.err.println("Asking for " + named.getKey());
      JsonNode result =
          Json.read(
                  "reply",
                  pipe.exchange(
                      Mcp.call(
                          "generate_dag_from_prompt",
                          Map.of("prompt", named.getValue().path("prompt")))))
              .path("result");
      if (results.isEmpty() && result.path("isError").asBoolean()) {
        throw new IOException("nothing was measured: " + result.at("/content/0/text").asText());
      }
      results.put(named.getKey(), result);
      if (result.at("/structuredContent/valid").asBoolean()) {
        byte[] request =
            Mcp.call(
                "generate_code",
                Map.of("draft", result.at("/structuredContent/draft"), "limit", 0));
        Files.writeString(
            files.resolve("case_" + named.getKey() + ".py"),
            Mcp.result(pipe.exchange(request)).path("code").asText());
      }
    }
    Path report = folder.resolve("graphs.json");
    RealParts.python(folder, Programs.SCRIPTS.resolve("read_graphs.py"), files, report)
        .env("AUTOAIR_AI__LLM__API_KEY", "")
        .run()
        .successfulOutput();
    JsonNode graphs = Json.read("graphs", Files.readString(report));
    Map<String, Verdict> verdicts = new LinkedHashMap<>();
    results.forEach(
        (name, result) ->
            verdicts.put(name, verdict(CASES.path(name), result, graphs.path("case_" + name))));
    return verdicts;
  }

  private static Verdict verdict(JsonNode expected, JsonNode result, JsonNode graph) {
    JsonNode written = result.path("structuredContent");
    boolean loads = graph.has("tasks");
    String problem;
    if (written.isMissingNode()) {
      problem = "refused: " + result.at("/content/0/text").asText();
    } else if (graph.isMissingNode()) {
      problem = "invalid: " + written.at("/findings/0/message").asText();
    } else {
      problem =
          loads
              ? differences(facts(expected), facts(graph))
              : "not loaded: " + graph.path("error").asText();
    }
    return new Verdict(
        written.path("valid").asBoolean(),
        loads,
        problem,
        written.path("attempts").asInt(),
        written.path("input_tokens").asLong() + written.path("output_tokens").asLong());
  }

  private static Set<String> facts(JsonNode graph) {
    Set<String> facts =
        new TreeSet<>(
            Set.of("schedule " + graph.path("schedule").asText("none").replaceFirst("^$", "none")));
    graph.path("tasks").forEachEntry((id, kind) -> facts.add(id + " as " + kind.asText()));
    graph.path("edges").forEach(edge -> facts.add(edge.asText()));
    return facts;
  }

  private static String differences(Set<String> expected, Set<String> actual) {
    List<String> differences = new ArrayList<>();
    expected.stream()
        .filter(fact -> !actual.contains(fact))
        .forEach(fact -> differences.add("lacks " + fact));
    actual.stream()
        .filter(fact -> !expected.contains(fact))
        .forEach(fact -> differences.add("has " + fact));
    return String.join("; ", differences);
  }
}
