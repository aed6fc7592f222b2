package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.benchmarks.Evaluation;
import io.autoair.benchmarks.Evaluation.Verdict;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.operations.Json;
import io.autoair.testing.ModelReply;
import io.autoair.testing.ModelStandIn;
import io.autoair.testing.Vendor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The judge, on scripted answers. It says nothing about any real model. */
class EvaluationTest {
  private static final JsonNode NODES =
      SpecReader.read(
              """
              python: {kind: python, code: "def f(): return 1"}
              branch: {kind: python, decorator: branch, code: "def f(): return None"}
              short_circuit: {kind: python, decorator: short_circuit, code: "def f(): return True"}
              python mapped: {kind: python, code: "def f(n): return n", expand: {n: [1, 2]}}
              BashOperator: {operator: BashOperator, args: {bash_command: date}}
              BashOperator mapped: {operator: BashOperator, expand: {bash_command: [date, id]}}
              BashOperator all_done: {operator: BashOperator, args: {bash_command: date, trigger_rule: all_done}}
              BashOperator one_failed: {operator: BashOperator, args: {bash_command: date, trigger_rule: one_failed}}
              BashOperator setup: {operator: BashOperator, args: {bash_command: date}, setup: true}
              BashOperator teardown: {operator: BashOperator, args: {bash_command: date}, teardown: [create]}
              EmptyOperator: {operator: EmptyOperator}
              EmptyOperator none_failed_min_one_success: {operator: EmptyOperator, args: {trigger_rule: none_failed_min_one_success}}
              FileSensor: {operator: FileSensor, args: {filepath: /data}}
              ExternalTaskSensor: {operator: ExternalTaskSensor, args: {external_dag_id: billing}}
              TriggerDagRunOperator: {operator: TriggerDagRunOperator, args: {trigger_dag_id: reporting}}
              SQLExecuteQueryOperator: {operator: SQLExecuteQueryOperator, args: {conn_id: warehouse, sql: SELECT 1}}
              EmailOperator: {operator: EmailOperator, args: {to: team@example.com, subject: Ready, html_content: Ready}}
              """)
          .tree();

  private record Mistake(UnaryOperator<String> edit, String problem) {}

  private static final Map<String, Mistake> MISTAKES =
      Map.of(
          "one_task",
              new Mistake(
                  spec -> spec.replace("15 4", "4 15"),
                  "lacks schedule 15 4 * * *; has schedule 4 15"),
          "fan_out",
              new Mistake(spec -> spec.replaceFirst("\\[\"dump\"]", "[]"), "lacks dump > compress"),
          "two_lanes",
              new Mistake(
                  spec -> spec.replace("[\"pull_us\"]", "[\"pull_us\",\"pull_eu\"]"),
                  "has pull_eu > push_us"),
          "fan_in",
              new Mistake(
                  spec ->
                      spec.replace(
                          "\"nodes\":[",
                          "\"nodes\":[{\"id\":\"x\",\"operator\":\"EmptyOperator\"},"),
                  "has x as EmptyOperator"),
          "chain",
              new Mistake(
                  spec ->
                      spec.replace("\"nodes\"", "\"preamble\":\"import absent_module\",\"nodes\""),
                  "not loaded: ModuleNotFoundError"),
          "told_backwards", new Mistake(spec -> "I would rather not.", "invalid: "));

  @TempDir Path folder;

  @Test
  void rightAnswersPassAndEachKindOfWrongOneFails() throws IOException {
    Map<String, Verdict> verdicts;
    try (ModelStandIn model = new ModelStandIn(Vendor.GEMINI).otherwise(EvaluationTest::answer)) {
      AutoAir autoair = new AutoAir(folder);
      model.settings().forEach(autoair::with);
      Process server =
          autoair.process("mcp").redirectError(ProcessBuilder.Redirect.INHERIT).start();
      try {
        verdicts = Evaluation.judge(server, folder);
      } finally {
        server.destroy();
        server.onExit().join();
      }
    }
    assertThat(verdicts)
        .hasSizeGreaterThanOrEqualTo(20)
        .containsKeys(MISTAKES.keySet().toArray(String[]::new));
    assertThat(verdicts)
        .allSatisfy(
            (name, verdict) -> {
              assertThat(verdict.loads())
                  .as(name + verdict)
                  .isEqualTo(!List.of("chain", "told_backwards").contains(name));
              if (MISTAKES.containsKey(name)) {
                assertThat(verdict.problem()).as(name).startsWith(MISTAKES.get(name).problem());
              } else {
                assertThat(verdict.problem()).as(name).isEmpty();
              }
            });
  }

  private static ModelReply answer(String prompt) {
    var asked =
        Evaluation.CASES
            .propertyStream()
            .filter(named -> prompt.contains(named.getValue().path("prompt").asText()))
            .findFirst()
            .orElseThrow();
    String right = spec(asked.getValue()).toString();
    Mistake mistake = MISTAKES.get(asked.getKey());
    return ModelReply.text(mistake == null ? right : mistake.edit().apply(right));
  }

  private static ObjectNode spec(JsonNode graph) {
    ObjectNode spec =
        Json.MAPPER
            .createObjectNode()
            .put("dag_id", "asked")
            .put("start_date", "2026-01-01")
            .put("schedule", graph.path("schedule").textValue());
    graph
        .path("tasks")
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(id -> id.contains("."))
        .map(id -> id.substring(0, id.indexOf('.')))
        .distinct()
        .forEach(
            group -> spec.withArray("nodes").addObject().put("id", group).put("kind", "group"));
    graph
        .path("tasks")
        .forEachEntry(
            (id, kind) -> {
              ObjectNode node = NODES.get(kind.asText()).deepCopy();
              int dot = id.indexOf('.');
              node.put("id", id.substring(dot + 1));
              if (dot > 0) {
                node.put("group", id.substring(0, dot));
              }
              graph
                  .path("edges")
                  .valueStream()
                  .map(edge -> edge.asText().split(" > ", -1))
                  .filter(ends -> ends[1].equals(id))
                  .forEach(ends -> node.withArray("after").add(ends[0]));
              spec.withArray("nodes").add(node);
            });
    return spec;
  }
}
