package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.operations.Json;
import io.autoair.testing.FakeAirflow;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeLogTest {
  private static final int MEGABYTES = 50;

  @ParameterizedTest
  @CsvSource({"application/x-ndjson,200", "application/json,25000000"})
  void aLargeLogGivesItsExceptionInASmallHeap(String type, int lineLength, @TempDir Path folder)
      throws IOException {
    boolean oneDocument = type.equals("application/json");
    String separator = oneDocument ? "," : "\n";
    byte[] line =
        ("{\"event\":\"" + "row 12345 ".repeat(lineLength / 10) + "\"}" + separator)
            .getBytes(StandardCharsets.UTF_8);
    String failure =
        Json.write(
            Map.of(
                "event",
                "Task failed with exception",
                "error_detail",
                List.of(Map.of("exc_type", "KeyError", "exc_value", "sku"))));
    try (FakeAirflow airflow = new FakeAirflow()) {
      airflow
          .json(
              "GET /dags/shop/dagRuns/r1.*",
              Map.of("task_id", "load", "state", "failed", "try_number", 1))
          .on(
              ".*/logs/1",
              request -> {
                try (OutputStream out = new BufferedOutputStream(request.stream(type))) {
                  out.write(
                      ((oneDocument ? "{\"content\":[" : "") + failure + separator)
                          .getBytes(StandardCharsets.UTF_8));
                  for (long sent = 0; sent < MEGABYTES * 1_000_000L; sent += line.length) {
                    out.write(line);
                  }
                  out.write(
                      ("{\"event\":\"the end\"}" + (oneDocument ? "]}" : ""))
                          .getBytes(StandardCharsets.UTF_8));
                }
              });
      String result =
          new AutoAir(folder)
              .with("AUTOAIR_AIRFLOW_URL", airflow.url())
              .with("JAVA_OPTS", "-Xmx256m")
              .command(
                  "call",
                  "get_task_log",
                  Json.write(
                      Map.of("dag_id", "shop", "run_id", "r1", "task_id", "load", "tail", 0)))
              .run()
              .successfulOutput();
      assertThat(result).hasSizeLessThan(20_000);
      assertThat(Json.read("result", result).path("log").asText())
          .startsWith("KeyError: sku")
          .endsWith("the end");
    }
  }
}
