package io.autoair.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.autoair.testing.LocalAirflow;
import java.io.IOException;
import java.nio.file.Files;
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

  private static final Duration TURN = Duration.ofSeconds(3);
  private static final int TURNS = 11;
  private static final String VALIDATE = "validate_dag_spec";
  private static final String VALID = "\"valid\":true";

  private static final String ECHOED = "\"isError\":false";

  private record Load(int port, String token, List<byte[]> requests, String success) {}

  private Throughput() {}

  static void run(Programs programs) throws IOException, InterruptedException, ExecutionException {
    double ours = measure(programs.serveAutoAir(), VALIDATE, VALID);
    double peer = measure(programs.serveFastMcp(), "echo", ECHOED);
    new Table(
            "Ten tasks, through MCP over HTTP, on " + CONNECTIONS + " connections",
            "AutoAir validating, requests/s",
            "FastMCP echoing, requests/s",
            "Times faster (at least 10)")
        .row(ours, peer, ours / peer);
  }

  static void signedIn(Programs programs)
      throws IOException, InterruptedException, ExecutionException {
    try (LocalAirflow airflow =
        LocalAirflow.start(Files.createDirectory(programs.folder().resolve("airflow")))) {
      String token = airflow.token("user");
      int port =
          programs.serveAutoAir(Map.of("AUTOAIR_AIRFLOW_URL", airflow.url().toString()), token);
      Load signedIn = warm(port, token, VALIDATE, VALID);
      Load local = warm(programs.serveAutoAir(), Programs.TOKEN, VALIDATE, VALID);
      List<Double> rates = inTurns(List.of(local, signedIn));
      new Table(
              "The same validations, by the caller's token",
              "Local token, requests/s",
              "Airflow token, requests/s",
              "Share (at least 0.9)")
          .row(rates.get(0), rates.get(1), rates.get(1) / rates.get(0));
    }
  }

  /** The client and both services share the machine's cores. */
  static void proxied(Programs programs)
      throws IOException, InterruptedException, ExecutionException {
    List<Double> rates =
        inTurns(
            List.of(
                warm(programs.serveProxied(), Programs.TOKEN, VALIDATE, VALID),
                warm(programs.serveAutoAir(), Programs.TOKEN, VALIDATE, VALID),
                warm(programs.serveFastMcp(), Programs.TOKEN, "echo", ECHOED)));
    double proxied = rates.get(0);
    new Table(
            "The same validations, through the main service to the AI service",
            "Proxied, requests/s",
            "Direct, requests/s",
            "Share (at least 0.5)",
            "FastMCP echoing, requests/s",
            "Times faster (at least 5)")
        .row(proxied, rates.get(1), proxied / rates.get(1), rates.get(2), proxied / rates.get(2));
  }

  /** The servers take turns, so that whatever else the machine does falls on all. */
  private static List<Double> inTurns(List<Load> loads)
      throws InterruptedException, ExecutionException {
    List<Samples> rates = Stream.generate(Samples::new).limit(loads.size()).toList();
    for (int turn = 0; turn < TURNS; turn++) {
      for (int index = 0; index < loads.size(); index++) {
        rates.get(index).add(rate(loads.get(index), CONNECTIONS, TURN));
      }
    }
    return rates.stream().map(Samples::median).toList();
  }

  private static double measure(int port, String tool, String success)
      throws InterruptedException, ExecutionException {
    return rate(warm(port, Programs.TOKEN, tool, success), CONNECTIONS, MEASURED);
  }

  private static Load warm(int port, String token, String tool, String success)
      throws InterruptedException, ExecutionException {
    Specs specs = new Specs();
    List<byte[]> requests =
        Stream.generate(() -> Mcp.call(tool, Map.of("spec", specs.next(10)))).limit(SPECS).toList();
    Load load = new Load(port, token, requests, success);
    // Under full load the JIT compiler gets a sliver of two cores, and takes minutes to finish.
    rate(load, 1, WARM_UP);
    rate(load, CONNECTIONS, MEASURED);
    return load;
  }

  private static double rate(Load load, int connections, Duration duration)
      throws InterruptedException, ExecutionException {
    List<byte[]> requests = load.requests();
    AtomicInteger sent = new AtomicInteger();
    long start = System.nanoTime();
    Callable<Void> client =
        () -> {
          try (Connection connection = new Connection(load.port(), load.token())) {
            while (System.nanoTime() - start < duration.toNanos()) {
              byte[] request = requests.get(sent.getAndIncrement() % requests.size());
              String reply = new String(connection.exchange(request), ISO_8859_1);
              if (!reply.contains(load.success())) {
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
