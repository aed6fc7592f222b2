package io.autoair.ai.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import io.autoair.operations.CallContext;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.LlmSettings;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/**
 * Carries langchain4j's requests. Unlike its own client, this one hangs up when the call is
 * cancelled, times the whole answer, and waits as long as the vendor asks. It follows no redirect,
 * which would take the key along.
 */
final class VendorHttp implements HttpClient, HttpClientBuilder {
  private static final int TRIES = 4;
  private static final int LARGEST_ANSWER = 2 << 20;
  private static final Duration CONNECTING = Duration.ofSeconds(10);

  /** Clients give up on a call that is silent for long. */
  private static final Duration HEARTBEAT = Duration.ofSeconds(10);

  /** Shorter ones are words such as "none", which local servers are given for a key. */
  private static final int SHORTEST_REAL_KEY = 12;

  // Local model servers drop a request that offers an upgrade to HTTP/2.
  private final java.net.http.HttpClient client =
      java.net.http.HttpClient.newBuilder()
          .version(java.net.http.HttpClient.Version.HTTP_1_1)
          .connectTimeout(CONNECTING)
          .build();
  private final LlmSettings settings;

  VendorHttp(LlmSettings settings) {
    this.settings = settings;
  }

  @Override
  public SuccessfulHttpResponse execute(HttpRequest request) {
    CallContext call = CallContext.current();
    var outgoing =
        java.net.http.HttpRequest.newBuilder(URI.create(request.url()))
            .POST(BodyPublishers.ofString(request.body()));
    request
        .headers()
        .forEach((name, values) -> values.forEach(value -> outgoing.header(name, value)));
    for (int tries = 1; ; tries++) {
      call.stopIfCancelled();
      ByteArrayOutputStream received = new ByteArrayOutputStream();
      Failure failure;
      try {
        HttpResponse<Void> response = await(call, send(outgoing.build(), received));
        String body = withoutKey(received.toString(UTF_8));
        if (response.statusCode() / 100 == 2) {
          return SuccessfulHttpResponse.builder()
              .statusCode(response.statusCode())
              .headers(response.headers().map())
              .body(body)
              .build();
        }
        failure = Failure.of(response, body, settings.apiKey());
      } catch (ExecutionException e) {
        failure =
            received.size() > LARGEST_ANSWER
                ? Failure.tooLarge(LARGEST_ANSWER)
                : Failure.of(e.getCause());
      }
      Duration wait = failure.waitAfter(tries);
      if (wait == null || tries == TRIES) {
        throw failure.refusal(tries);
      }
      call.report("Trying again in " + wait.plusMillis(999).toSeconds() + " s: " + failure.cause());
      call.pause(wait);
    }
  }

  private Future<HttpResponse<Void>> send(
      java.net.http.HttpRequest request, ByteArrayOutputStream received) {
    return client.sendAsync(
        request,
        BodyHandlers.ofByteArrayConsumer(
            part -> {
              part.ifPresent(received::writeBytes);
              if (received.size() > LARGEST_ANSWER) {
                throw new IllegalStateException("too large");
              }
            }));
  }

  private <T> T await(CallContext call, Future<T> response) throws ExecutionException {
    try {
      for (Duration waited = Duration.ZERO; ; ) {
        Duration left = settings.timeout().minus(waited);
        try {
          return call.await(response, left.compareTo(HEARTBEAT) < 0 ? left : HEARTBEAT);
        } catch (TimeoutException e) {
          if (left.compareTo(HEARTBEAT) <= 0) {
            throw new Refusal(
                Refusal.Kind.UNAVAILABLE,
                "the model did not finish its answer in " + settings.timeout().toSeconds() + " s",
                "try again, ask for less, or raise ai.llm.timeout");
          }
          waited = waited.plus(HEARTBEAT);
          call.report("Waiting for the model, " + waited.toSeconds() + " s so far");
        }
      }
    } finally {
      response.cancel(true);
    }
  }

  /** Servers quote a key that they refuse. */
  private String withoutKey(String body) {
    String key = settings.apiKey();
    return key == null || key.length() < SHORTEST_REAL_KEY
        ? body
        : body.replace(key, "***").replace(key.replace("/", "\\/"), "***");
  }

  @Override
  public void execute(
      HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
    throw new UnsupportedOperationException("answers are read whole");
  }

  @Override
  public HttpClient build() {
    return this;
  }

  @Override
  public Duration connectTimeout() {
    return CONNECTING;
  }

  @Override
  public HttpClientBuilder connectTimeout(Duration librarysDefault) {
    return this;
  }

  @Override
  public Duration readTimeout() {
    return settings.timeout();
  }

  @Override
  public HttpClientBuilder readTimeout(Duration librarysDefault) {
    return this;
  }
}
