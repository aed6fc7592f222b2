package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Json;
import io.autoair.testing.Concurrently;
import io.autoair.testing.LocalMongod;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two main services, as processes of their own, on one DAGs folder and one store. */
class ReplicasTest {
  private static final int WRITERS = 50;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "mongodb"})
  void writersTakeTurnsAndHistorySurvivesAKill(String store) {
    AutoAir autoair =
        new AutoAir(folder)
            .with("JAVA_OPTS", "-XX:TieredStopAtLevel=1")
            .with("AUTOAIR_SERVER__SECRET_KEY", "the key that both replicas share, as they must")
            .with(
                "AUTOAIR_STORAGE__URL",
                store.equals("sqlite") ? "" : LocalMongod.shared().newDatabaseUrl());
    List<Served> replicas = Concurrently.run(2, index -> autoair.serve());
    try (Served doomed = replicas.get(0);
        Served survivor = replicas.get(1)) {
      String base = save(doomed, "sales", -1, "").path("current_etag").asText();
      List<JsonNode> race =
          Concurrently.run(
              WRITERS, writer -> save(replicas.get(writer % 2), "sales", writer, base));
      assertThat(race).filteredOn(result -> is("conflict", result)).hasSize(WRITERS - 1);
      assertThat(race)
          .filteredOn(result -> is("saved", result))
          .singleElement()
          .extracting(result -> result.path("current_etag"))
          .isEqualTo(history(survivor).at("/items/0/etag"));
      assertThat(history(survivor).path("total").asInt()).isEqualTo(2);

      assertThat(
              Concurrently.run(
                  WRITERS, writer -> save(replicas.get(writer % 2), "own_" + writer, writer, "")))
          .allMatch(result -> is("saved", result) && result.path("version").asInt() == 1);
      assertThat(call(survivor, "list_dags", Map.of()).path("total").asInt())
          .isEqualTo(WRITERS + 1);

      int acknowledged = saveUntilKilled(doomed, history(survivor).at("/items/0/etag").asText());
      JsonNode history = history(survivor);
      assertThat(history.path("total").asInt()).isBetween(acknowledged + 2, acknowledged + 3);
      assertThat(history.path("items").findValuesAsText("action")).containsOnly("saved");
      JsonNode live = call(survivor, "get_dag_spec", Map.of("dag_id", "sales"));
      assertThat(live.path("etag")).isEqualTo(history.at("/items/0/etag"));
      assertThat(live.has("note")).isFalse();
    }
  }

  private static int saveUntilKilled(Served replica, String base) {
    CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)
        .execute(replica.process()::destroyForcibly);
    int saved = 0;
    try {
      for (String etag = base; ; saved++) {
        etag = save(replica, "sales", WRITERS + saved, etag).path("current_etag").asText();
      }
    } catch (CompletionException killed) {
      return saved;
    }
  }

  private static boolean is(String status, JsonNode result) {
    return result.path("status").asText().equals(status);
  }

  private static JsonNode history(Served replica) {
    return call(replica, "get_dag_history", Map.of("dag_id", "sales", "limit", 0));
  }

  private static JsonNode save(Served replica, String dagId, int number, String base) {
    String spec =
        "{dag_id: %s, schedule: null, nodes: [{id: task_%d, operator: EmptyOperator}]}"
            .formatted(dagId, number + 1);
    return call(replica, "save_dag_spec", Map.of("spec", spec, "confirm", true, "base_etag", base));
  }

  private static JsonNode call(Served replica, String tool, Map<String, ?> arguments) {
    return Json.read(
        "answer",
        Served.send(replica.post("/api/operations/" + tool, Json.write(arguments))).body());
  }
}
