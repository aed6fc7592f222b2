package io.autoair.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.testing.RealParts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Searches the test environment's packages, beside grep over the same kinds of file. */
final class Research {
  private static final List<String> QUERIES =
      List.of("BashOperator", "send email", "Sensor has timed out", "retry_exponential_backoff");
  private static final int SEARCHES = 300;
  private static final int GREPS = 7;

  private Research() {}

  static void run(Programs programs) throws IOException, InterruptedException {
    ProcessBuilder server = programs.autoair("mcp");
    server.environment().put("AUTOAIR_AIRFLOW_PYTHON", RealParts.program("python").toString());
    Pipe stdio = new Pipe(programs.start(server));
    stdio.exchange(Mcp.INITIALIZE);

    long start = System.nanoTime();
    Samples first = new Samples();
    JsonNode result = search(stdio, QUERIES.get(0), first);
    while (result.has("note")) {
      Thread.sleep(200);
      result = search(stdio, QUERIES.get(0), new Samples());
    }
    double indexing = (System.nanoTime() - start) / 1e9;
    new Table("Indexing the installed packages, in s", "First answer", "Whole index")
        .row(first.median() / 1e3, indexing);

    for (String query : QUERIES) {
      searches(stdio, query);
    }
    Table table =
        new Table(
            "A warm search of them, in ms", "Query", "MCP on stdio", "grep -r", "Times as fast");
    for (String query : QUERIES) {
      double ours = searches(stdio, query);
      double grep = greps(programs, query);
      table.row(query, ours, grep, grep / ours);
    }
  }

  private static JsonNode search(Pipe stdio, String query, Samples samples) throws IOException {
    byte[] request = Mcp.call("search_installed_docs", Map.of("query", query));
    return Mcp.result(samples.time(() -> stdio.exchange(request)));
  }

  private static double searches(Pipe stdio, String query) throws IOException {
    Samples samples = new Samples();
    for (int call = 0; call < SEARCHES; call++) {
      if (search(stdio, query, samples).path("items").isEmpty()) {
        throw new IOException("nothing was found for " + query);
      }
    }
    return samples.median();
  }

  private static double greps(Programs programs, String query) throws IOException {
    List<String> command = new ArrayList<>(List.of("grep", "-rnF", query));
    List.of("py", "pyi", "md", "rst", "txt", "sql")
        .forEach(kind -> command.add("--include=*." + kind));
    Path python = RealParts.program("python").toRealPath().getFileName();
    command.add(RealParts.prefix().resolve("lib/" + python + "/site-packages").toString());
    Samples samples = new Samples();
    for (int call = 0; call < GREPS; call++) {
      long start = System.nanoTime();
      Process grep = programs.start(new ProcessBuilder(command));
      // Read, since grep stops at a file's first match when its output is discarded.
      grep.getInputStream().readAllBytes();
      if (grep.onExit().join().exitValue() != 0) {
        throw new IOException("grep found nothing for " + query);
      }
      samples.addSince(start);
    }
    return samples.median();
  }
}
