package io.autoair.dagspec.generation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.validation.Validation;
import io.autoair.dagspec.validation.Validator;
import io.autoair.testing.Command;
import io.autoair.testing.RealParts;
import io.autoair.testing.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class CodeGeneratorTest {
  static final List<String> SAMPLES = List.of("plain", "awkward-names", "structure");

  private static final String DESCRIBE =
      """
      import json, sys
      from airflow.models.dagbag import DagBag
      bag = DagBag(sys.argv[1], include_examples=False)
      assert not bag.import_errors, bag.import_errors
      json.dump({dag.dag_id: {"zone": str(getattr(dag.timetable, "_timezone", "")), "tasks": {
          task.task_id: {
              "upstream": sorted(task.upstream_task_ids),
              "start": task.start_date and task.start_date.isoformat(),
              "callbacks": [callable(each) for each in task.on_failure_callback],
              "assets": [repr(each) for each in [*task.inlets, *task.outlets]],
              "sql": getattr(task, "sql", None),
          } for task in dag.tasks},
          "waits": [repr(asset) for _, asset in dag.timetable.asset_condition.iter_assets()],
      } for dag in bag.dags.values()}, open("described.json", "w"))
      """;

  @TempDir Path home;

  @ParameterizedTest
  @FieldSource("SAMPLES")
  void matchesItsSnapshot(String name) throws IOException {
    Snapshot.check("generation/" + name + ".py", CodeGenerator.generate(dag(sample(name))));
  }

  @Test
  void samplesPassRuffAndLoadWithTheGraphThatWeWorkedOut() throws IOException {
    for (String name : SAMPLES) {
      deploy(sample(name));
    }
    Path ruff = RealParts.program("ruff");
    Command.of(ruff, "check", "--isolated", "--no-cache", "--extend-select", "AIR", "dags")
        .in(home)
        .run()
        .successfulOutput();
    Command.of(ruff, "format", "--isolated", "--no-cache", "--diff", "dags")
        .in(home)
        .run()
        .successfulOutput();

    JsonNode loaded = load();
    for (String name : SAMPLES) {
      Dag dag = dag(sample(name));
      for (Node task : dag.nodes().stream().filter(Node::isTask).toList()) {
        List<String> expected =
            task.id().equals("many")
                ? List.of("copy_a", "copy_b")
                : dag.graph().upstream(task).stream().map(Node::id).toList();
        assertThat(loaded.get(dag.id()).get("tasks").get(task.id()).get("upstream"))
            .as(task.id())
            .map(JsonNode::asText)
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
    assertThat(loaded.at("/structure/tasks/copy_b/upstream"))
        .map(JsonNode::asText)
        .containsExactly("outer.inner.first", "outer.inner.last");
    assertThat(loaded.at("/awkward.names-1/zone").asText()).contains("Asia/Tokyo");
    assertThat(loaded.at("/stock_count/zone").asText()).contains("America/Chicago");
    assertThat(loaded.at("/stock_count/tasks/count.query/sql").asText()).startsWith("SELECT count");
  }

  @Test
  void datesAssetsAndCallbacksArriveAsObjectsWhereverTheyAreGiven() throws IOException {
    String task = "\nnodes: [{id: t, operator: EmptyOperator, args: {%s}}]";
    String callback = "on_failure_callback: {$function: 'def tell(context): print(context)'}";
    deploy("dag_id: on_dag\nstart_date: 2026-05-04\n" + task.formatted(callback));
    deploy(
        "dag_id: in_defaults\ndefault_args: {start_date: 2026-05-04, "
            + callback
            + "}"
            + task.formatted(""));
    deploy(
        "dag_id: on_task"
            + task.formatted(
                "start_date: 2026-05-04, inlets: ['gs://b/in'], outlets: ['gs://b/out']"));
    deploy(
        """
        dag_id: in_group
        schedule: ['gs://b/out']
        nodes:
          - {id: g, kind: group, args: {default_args: {%s}}}
          - {id: inside, operator: EmptyOperator, group: g}
          - {id: outside, operator: EmptyOperator}
        """
            .formatted(callback));

    JsonNode loaded = load();
    for (String dag : List.of("on_dag", "in_defaults", "on_task")) {
      assertThat(loaded.at("/" + dag + "/tasks/t/start").asText())
          .isEqualTo("2026-05-04T00:00:00+00:00");
    }
    for (String called :
        List.of("/on_dag/tasks/t", "/in_defaults/tasks/t", "/in_group/tasks/g.inside")) {
      assertThat(loaded.at(called + "/callbacks")).hasToString("[true]");
    }
    assertThat(loaded.at("/in_group/tasks/outside/callbacks")).isEmpty();
    assertThat(loaded.at("/on_task/tasks/t/assets/0").asText())
        .startsWith("Asset(")
        .contains("gs://b/in");
    assertThat(loaded.at("/on_task/tasks/t/assets/1")).isEqualTo(loaded.at("/in_group/waits/0"));
  }

  @Test
  void oneChangedFieldChangesOneLine() throws IOException {
    List<String> before = CodeGenerator.generate(dag(sample("plain"))).lines().toList();
    List<String> after =
        CodeGenerator.generate(dag(sample("plain").replace("90s", "2h"))).lines().toList();

    assertThat(after).hasSameSizeAs(before);
    assertThat(after.stream().filter(line -> !before.contains(line)))
        .containsExactly("        execution_timeout=timedelta(hours=2),");
  }

  @Test
  void chainsOfTwentyThousandNeedNoDeepStack() {
    StringBuilder spec = new StringBuilder("dag_id: long\nnodes:\n");
    for (int index = 0; index < 20_000; index++) {
      // Each task reads the next, so the file must define them from the last to the first.
      String command = index == 19_999 ? "echo" : "{$output: t" + (index + 1) + "}";
      spec.append(
          "- {id: t%d, operator: BashOperator, args: {bash_command: %s}}\n"
              .formatted(index, command));
    }
    String code = CodeGenerator.generate(dag(spec.toString()));

    assertThat(code.indexOf("t19999 = ")).isPositive().isLessThan(code.indexOf("t0 = "));
  }

  private void deploy(String spec) throws IOException {
    Dag dag = dag(spec);
    Path dags = Files.createDirectories(home.resolve("dags"));
    Files.writeString(dags.resolve(dag.id() + ".py"), CodeGenerator.generate(dag));
    for (var file : dag.files().entrySet()) {
      Path target = dags.resolve(CodeGenerator.filesFolder(dag.id())).resolve(file.getKey());
      Files.createDirectories(target.getParent());
      Files.writeString(target, file.getValue());
    }
  }

  private JsonNode load() throws IOException {
    RealParts.python(home, "-c", DESCRIBE, home.resolve("dags")).run().successfulOutput();
    return new ObjectMapper().readTree(home.resolve("described.json").toFile());
  }

  private static String sample(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources/generation", name + ".yaml"));
  }

  private static Dag dag(String spec) {
    Validation validation = new Validator(Catalog.bundled()).validate(SpecReader.read(spec).tree());
    assertThat(validation.valid()).as("%s", validation.findings()).isTrue();
    return validation.dag();
  }
}
