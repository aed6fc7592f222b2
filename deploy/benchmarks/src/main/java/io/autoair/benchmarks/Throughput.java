package io.autoair.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Small validations a second, beside a FastMCP tool that only echoes the same specs. */
final class Throughput {
  private static final int CONNECTIONS = 16;
  private static final int SPECS = 20_000;
  private static final Duration WARM_UP = Duration.ofSeconds(45);
  private static final Duration MEASURED = Duration.ofSeconds(10);

  private Throughput() {}

  static void run(Programs programs) throws IOException, InterruptedException, ExecutionException {
    double ours = measure(programs.serveAutoAir(), "validate_dag_spec", "\"valid\":true");
    double peer = measure(programs.serveFastMcp(), "echo", "\"isError\":false");
    new Table(
            "Ten tasks, through MCP over HTTP, on " + CONNECTIONS + " connections",
            "AutoAir validating, requests/s",
            "FastMCP echoing, requests/s",
            "Times faster (at least 10)")
        .row(ours, peer, ours / peer);
  }

  private static double measure(int port, String tool, String success)
      throws InterruptedException, ExecutionException {
    Specs specs = new Specs();
    List<byte[]> requests =
        Stream.generate(() -> Mcp.call(tool, Map.of("spec", specs.next(10)))).limit(SPECS).toList();
    // Under full load the JIT compiler gets a sliver of two cores, and takes minutes to finish.
    load(port, 1, requests, success, WARM_UP);
    load(port, CONNECTIONS, requests, success, MEASURED);
    return load(port, CONNECTIONS, requests, success, MEASURED);
  }

  private static double load(
      int port, int connections, List<byte[]> requests, String success, Duration duration)
      throws InterruptedException, ExecutionException {
    AtomicInteger sent = new AtomicInteger();
    long start = System.nanoTime();
    Callable<Void> client =
        () -> {
          try (Connection connection = new Connection(port)) {
            while (System.nanoTime() - start < duration.toNanos()) {
              byte[] request = requests.get(sent.getAndIncrement() % requests.size());
              String reply = new String(connection.exchange(request), ISO_8859_1);
              if (!reply.contains(success)) {
                throw new IOException("the call failed: " + reply);
              }
            }
          }
          return null;
        };
    ExecutorService clients = Executors.newFixedThreadPool(connections);
    try {
      for (Future<Void> finished : clients.invokeAll(Collections.nCopies(connections, client))) {
        finished.get();
      }
    } finally {
      clients.shutdown();
    }
    return sent.get() / ((System.nanoTime() - start) / 1e9);
  }
}
