package io.autoair.runtime.http;

import io.autoair.operations.CallContext;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.Locale;

/**
 * A response that turns into server-sent events at its first event, and is plain JSON until then.
 */
final class EventStream {
  private static final String TYPE = "text/event-stream";

  private EventStream() {}

  /** A call that is cancelled when the client goes away before its answer. */
  static CallContext callOf(RoutingContext context) {
    CallContext call = new CallContext();
    onHangUp(context, call::cancel);
    return call;
  }

  static void onHangUp(RoutingContext context, Runnable stop) {
    context.addEndHandler(
        end -> {
          if (end.failed()) {
            stop.run();
          }
        });
    if (context.response().closed()) {
      stop.run();
    }
  }

  /** Sends one line of JSON ahead of the answer, if the client reads events. */
  static void send(RoutingContext context, String event, String json) {
    if (context.request().headers().getAll(HttpHeaders.ACCEPT).stream()
        .anyMatch(accepted -> accepted.toLowerCase(Locale.ROOT).contains(TYPE))) {
      relay(context.response(), event(event, Buffer.buffer(json)));
    }
  }

  /** Sends an event that is already framed. */
  static void relay(HttpServerResponse response, Buffer event) {
    if (!response.headWritten()) {
      response
          .setChunked(true)
          .putHeader(HttpHeaders.CONTENT_TYPE, TYPE)
          .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
          .putHeader("X-Accel-Buffering", "no");
    }
    response.write(event);
  }

  /** Ends a stream. Its status line has gone, so a failure's status is in the event's name. */
  static void end(HttpServerResponse response, int status, Buffer json) {
    response.end(event(status == 200 ? "message" : "error-" + status, json));
  }

  private static Buffer event(String name, Buffer json) {
    return Buffer.buffer("event: " + name + "\ndata: ").appendBuffer(json).appendString("\n\n");
  }
}
