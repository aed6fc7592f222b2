package io.autoair.runtime.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.operations.CallContext;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.dispatch.Masking;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.SequenceInputStream;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** MCP over a pair of streams, one message a line. A slow call does not hold up the next. */
public final class StdioTransport {
  private static final int CALLS_AT_ONCE = 16;
  private static final int MOST_UNANSWERED = 1024;

  private final McpEndpoint endpoint;
  private final Caller caller;
  private final PrintStream out;
  private final Semaphore slots = new Semaphore(CALLS_AT_ONCE);
  private final Semaphore unanswered = new Semaphore(MOST_UNANSWERED);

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
          send(Reply.toUnreadable(whole, Json.tooLarge()).json());
        } else if (!isBlank(line)) {
          start(line, workers);
        }
      }
    } finally {
      unanswered.acquireUninterruptibly(MOST_UNANSWERED);
      workers.shutdown();
    }
  }

  /** Reads the message on this thread, so that its cancellation cannot overtake it. */
  private void start(byte[] line, Executor workers) {
    CallContext call = new CallContext();
    Supplier<Optional<Reply>> work;
    try {
      work = endpoint.accept(caller, line, call, json -> send(json.getBytes(UTF_8)));
    } catch (RuntimeException | Error fault) {
      fail(line, fault);
      return;
    }
    slots.acquireUninterruptibly();
    unanswered.acquireUninterruptibly();
    AtomicInteger held = new AtomicInteger(1);
    call.onWait(() -> slots.release(held.getAndSet(0)));
    workers.execute(
        () -> {
          try {
            work.get().filter(reply -> !call.isCancelled()).ifPresent(reply -> send(reply.json()));
          } catch (RuntimeException | Error fault) {
            fail(line, fault);
          } finally {
            slots.release(held.getAndSet(0));
            unanswered.release();
          }
        });
  }

  private void fail(byte[] line, Throwable fault) {
    send(
        Reply.toUnreadable(new ByteArrayInputStream(line), Masking.refusal("a request", fault))
            .json());
  }

  private synchronized void send(byte[] json) {
    out.writeBytes(json);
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
