package io.autoair.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.testing.RealParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Validating and generating large DAGs, beside Airflow loading them. */
final class LargeDags {
  private static final int TASKS = 1_000;
  private static final int WARM_UP = 400;
  private static final int CALLS = 100;
  private static final int DAGBAG_LOADS = 15;

  private final Specs specs = new Specs();
  private final Connection server;

  private LargeDags(Connection server) {
    this.server = server;
  }

  static void run(Programs programs) throws IOException, InterruptedException {
    try (Connection server = new Connection(programs.serveAutoAir())) {
      new LargeDags(server).report(programs.folder());
    }
  }

  private void report(Path folder) throws IOException {
    List<String> tools = List.of("validate_dag_spec", "generate_code");
    for (String tool : tools) {
      time(tool, TASKS, WARM_UP);
      time(tool, 10 * TASKS, 5);
    }
    double dagBag = timeDagBag(folder);
    Table table =
        new Table(
            "Large DAGs, through MCP over HTTP, in a 256 MB heap",
            "Tool",
            "1,000 tasks, ms",
            "Warm DagBag, ms",
            "Times faster (at least 5)",
            "10,000 tasks, ms",
            "Growth (at most 12)");
    for (String tool : tools) {
      double small = time(tool, TASKS, CALLS);
      double large = time(tool, 10 * TASKS, CALLS / 4);
      table.row(tool, small, dagBag, dagBag / small, large, large / small);
    }
  }

  private double time(String tool, int tasks, int calls) throws IOException {
    Samples samples = new Samples();
    for (int call = 0; call < calls; call++) {
      call(tool, tasks, samples);
    }
    return samples.median();
  }

  /** A limit of 0 asks for the whole file, and for every finding. */
  private JsonNode call(String tool, int tasks, Samples samples) throws IOException {
    byte[] request = Mcp.call(tool, Map.of("spec", specs.next(tasks), "limit", 0));
    return Mcp.result(samples.time(() -> server.exchange(request)));
  }

  private double timeDagBag(Path folder) throws IOException {
    Path output = folder.resolve("times");
    List<Object> arguments =
        new ArrayList<>(List.of(Programs.SCRIPTS.resolve("time_dagbag.py"), output, TASKS));
    for (int file = 0; file < DAGBAG_LOADS; file++) {
      String code = call("generate_code", TASKS, new Samples()).path("code").asText();
      arguments.add(Files.writeString(folder.resolve("dag_" + file + ".py"), code));
    }
    RealParts.python(folder, arguments.toArray()).run().successfulOutput();
    Samples samples = new Samples();
    Files.readAllLines(output).forEach(line -> samples.add(Double.parseDouble(line)));
    return samples.median();
  }
}
