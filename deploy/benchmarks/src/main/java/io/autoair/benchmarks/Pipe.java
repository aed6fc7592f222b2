package io.autoair.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;

/** An MCP server's standard input and output. */
record Pipe(Process process) {
  void send(byte[] message) throws IOException {
    process.getOutputStream().write(message);
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  byte[] exchange(byte[] message) throws IOException {
    send(message);
    String reply = process.inputReader(UTF_8).readLine();
    if (reply == null || !reply.contains("\"result\"")) {
      throw new EOFException("no result came, but " + reply);
    }
    return reply.getBytes(UTF_8);
  }
}
