package io.autoair.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Times, in milliseconds. */
final class Samples {
  /** A request and its reply. */
  interface Exchange {
    byte[] run() throws IOException;
  }

  private final List<Double> times = new ArrayList<>();

  void add(double milliseconds) {
    times.add(milliseconds);
  }

  void addSince(long nanoTime) {
    add((System.nanoTime() - nanoTime) / 1e6);
  }

  byte[] time(Exchange exchange) throws IOException {
    long start = System.nanoTime();
    byte[] reply = exchange.run();
    addSince(start);
    return reply;
  }

  double median() {
    return times.stream().sorted().toList().get(times.size() / 2);
  }
}
