package io.autoair.runtime.http;

import io.autoair.operations.Caller;
import io.autoair.operations.dispatch.Masking;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.CompletableFuture;

/** Signs a request's caller in and counts the call, before a byte of the body is kept. */
final class Admission implements Handler<RoutingContext> {
  private static final String BEARER = "Bearer ";
  private static final String CALLER = "caller";

  private final Entrance entrance;
  private final RateLimit limit;
  private final Metrics metrics;

  Admission(Entrance entrance, Metrics metrics) {
    this.entrance = entrance;
    this.limit = new RateLimit(entrance.callsPerMinute());
    this.metrics = metrics;
  }

  /** The caller of a request that was admitted. */
  static Caller caller(RoutingContext context) {
    return context.get(CALLER);
  }

  @Override
  public void handle(RoutingContext context) {
    CompletableFuture<Caller> caller = entrance.signIn().callerOf(token(context));
    if (caller.isDone() && !caller.isCompletedExceptionally()) {
      admit(context, caller.join());
      return;
    }
    context.request().pause();
    Future.fromCompletionStage(caller, context.vertx().getOrCreateContext())
        .onComplete(
            known -> admit(context, known),
            fault -> refuse(context, Answer.of(Masking.refusal("signing in", fault))))
        .onComplete(decided -> context.request().resume());
  }

  private void admit(RoutingContext context, Caller caller) {
    long seconds = limit.secondsToWait(caller.subject());
    if (seconds == 0) {
      context.put(CALLER, caller).next();
      return;
    }
    context.response().putHeader(HttpHeaders.RETRY_AFTER, String.valueOf(seconds));
    refuse(
        context,
        Answer.error(
            429,
            "'%s' made more than %d calls in a minute; wait %d s, or raise server.rate_limit"
                .formatted(caller.subject(), entrance.callsPerMinute(), seconds)));
  }

  private void refuse(RoutingContext context, Answer answer) {
    metrics.turnedAway(answer.status());
    answer.send(context);
  }

  private static String token(RoutingContext context) {
    String header = context.request().getHeader(HttpHeaders.AUTHORIZATION);
    return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? header.substring(BEARER.length()).strip()
        : "";
  }
}
