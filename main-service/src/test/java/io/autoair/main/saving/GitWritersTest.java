package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.main.MainService;
import io.autoair.operations.Json;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.testing.Concurrently;
import io.autoair.testing.LocalMongod;
import io.autoair.testing.PlainGit;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two replicas, each with a clone of its own, share a repository and a store. */
class GitWritersTest extends ToolTest {
  private static final int WRITERS = 50;

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "mongodb"})
  void oneWriterOfADagWinsAndWritersOfDifferentDagsAllLand(String kind) {
    PlainGit remote = PlainGit.bare(root.resolve("remote.git"));
    String store =
        kind.equals("sqlite")
            ? "sqlite:///" + root.resolve("store.db")
            : LocalMongod.shared().newDatabaseUrl();
    List<Dispatcher> replicas =
        Stream.of("one", "two")
            .map(
                home ->
                    Map.of(
                        "AUTOAIR_HOME", home,
                        "AUTOAIR_STORAGE__URL", store,
                        "AUTOAIR_DEPLOY__GIT__URL", remote.url()))
            .map(variables -> MainService.dispatcher(new Configuration(variables, root)))
            .toList();
    service = replicas.get(0);
    String etag = save(spec("shared", "first"));

    List<String> statuses = race(replicas, i -> spec("shared", "writer " + i + ";"), etag);
    assertThat(statuses).containsOnly("saved", "conflict").containsOnlyOnce("saved");
    assertThat(remote.run("show", "main:shared.py"))
        .contains("writer " + statuses.indexOf("saved") + ";");

    assertThat(race(replicas, i -> spec("dag_" + i, "true"), "")).containsOnly("saved");
    assertThat(remote.run("ls-tree", "--name-only", "main").lines())
        .filteredOn(name -> name.endsWith(".py"))
        .hasSize(WRITERS + 1);
    assertThat(remote.run("rev-list", "--count", "main")).isEqualTo("" + (WRITERS + 2));
  }

  private List<String> race(List<Dispatcher> replicas, IntFunction<Object> spec, String etag) {
    return Concurrently.run(
        WRITERS,
        i -> {
          JsonNode input =
              Json.MAPPER.valueToTree(
                  Map.of("spec", spec.apply(i), "confirm", true, "base_etag", etag));
          JsonNode result =
              Json.MAPPER.valueToTree(replicas.get(i % 2).call(caller, "save_dag_spec", input));
          return result.path("status").asText();
        });
  }
}
