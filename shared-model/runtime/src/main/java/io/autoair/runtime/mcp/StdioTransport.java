package io.autoair.runtime.mcp;

import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.dispatch.Masking;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.SequenceInputStream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** MCP over a pair of streams, one message a line. A slow call does not hold up the next. */
public final class StdioTransport {
  private static final int CALLS_AT_ONCE = 16;

  private final McpEndpoint endpoint;
  private final Caller caller;
  private final PrintStream out;
  private final Semaphore slots = new Semaphore(CALLS_AT_ONCE);

  public StdioTransport(McpEndpoint endpoint, Caller caller, PrintStream out) {
    this.endpoint = endpoint;
    this.caller = caller;
    this.out = out;
  }

  /** Returns once {@code in} has ended and every request on it has its reply. */
  public void serve(InputStream in) throws IOException {
    ExecutorService workers = Executors.newCachedThreadPool();
    Lines lines = new Lines(in);
    try {
      while (lines.next()) {
        byte[] line = lines.readNBytes(Json.MAX_REQUEST_BYTES + 1);
        if (line.length > Json.MAX_REQUEST_BYTES) {
          InputStream whole = new SequenceInputStream(new ByteArrayInputStream(line), lines);
          send(Reply.toUnreadable(whole, Json.tooLarge()));
        } else if (!isBlank(line)) {
          slots.acquireUninterruptibly();
          workers.execute(() -> answer(line));
        }
      }
    } finally {
      slots.acquireUninterruptibly(CALLS_AT_ONCE);
      workers.shutdown();
    }
  }

  private void answer(byte[] line) {
    try {
      endpoint.handle(caller, line).ifPresent(this::send);
    } catch (RuntimeException | Error fault) {
      send(Reply.toUnreadable(new ByteArrayInputStream(line), Masking.refusal("a request", fault)));
    } finally {
      slots.release();
    }
  }

  private synchronized void send(Reply reply) {
    out.writeBytes(reply.json());
    out.write('\n');
    out.flush();
  }

  private static boolean isBlank(byte[] line) {
    for (byte character : line) {
      if (!Character.isWhitespace(character)) {
        return false;
      }
    }
    return true;
  }
}
