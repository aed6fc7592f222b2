package io.autoair.main.deploy.forge;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.GitSettings;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Calls a forge's REST API. It follows no redirect, so the token goes nowhere else. */
final class ForgeClient {
  private static final int TIMEOUT_SECONDS = 30;
  private static final int LONGEST_WAIT_SECONDS = 10;

  private final GitSettings settings;
  private final String address;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  ForgeClient(GitSettings settings, String address) {
    this.settings = settings;
    this.address = address;
  }

  JsonNode call(String method, String url, @Nullable JsonNode body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Authorization", "Bearer " + settings.token())
            .header("Accept", "application/json")
            .header("Content-Type", "application/json")
            .header("User-Agent", "AutoAir")
            .method(
                method,
                body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(Json.write(body)))
            .build();
    HttpResponse<String> response = send(request);
    Optional<Integer> wait =
        retryAfter(response).filter(seconds -> seconds <= LONGEST_WAIT_SECONDS);
    if (wait.isPresent()) {
      LockSupport.parkNanos(Duration.ofSeconds(wait.get()).toNanos());
      response = send(request);
    }
    if (response.statusCode() / 100 != 2) {
      throw failure(response);
    }
    try {
      return Json.MAPPER.readTree(response.body());
    } catch (JsonProcessingException e) {
      throw notAnApi();
    }
  }

  Refusal notAnApi() {
    return refusal("did not answer as that forge's API does", "check @.forge and @.api_url");
  }

  private HttpResponse<String> send(HttpRequest request) {
    CompletableFuture<HttpResponse<String>> exchange =
        http.sendAsync(request, BodyHandlers.ofString());
    try {
      return exchange.copy().orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      exchange.cancel(true);
      throw refusal(
          "cannot be reached (" + ServerText.of(String.valueOf(e.getCause()), settings) + ")",
          "call again when it is back, or correct @.api_url");
    }
  }

  private static Optional<Integer> retryAfter(HttpResponse<String> response) {
    return response
        .headers()
        .firstValue("Retry-After")
        .filter(seconds -> response.statusCode() >= 400 && seconds.matches("[0-9]{1,6}"))
        .map(Integer::valueOf);
  }

  private Refusal failure(HttpResponse<String> response) {
    int status = response.statusCode();
    String said = " (HTTP " + status + " " + ServerText.of(response.body(), settings) + ")";
    Optional<Integer> wait = retryAfter(response);
    if (wait.isPresent()
        || status == 429
        || response.headers().allValues("X-RateLimit-Remaining").contains("0")) {
      return refusal(
          "asks for a pause" + said,
          wait.map(seconds -> "call again in " + seconds + " seconds").orElse("call again later"));
    }
    if (status == 401 || status == 403) {
      return refusal(
          "did not accept the token" + said,
          "set @.token to one that has not expired and may open pull requests");
    }
    if (status == 404 || status < 400) {
      return refusal(
          "was not found" + said,
          "check @.forge and @.api_url, and that the token may see the repository");
    }
    return status >= 500
        ? refusal("is out of order" + said, "call again when it is back")
        : refusal("refused the pull request" + said, "correct that, and call again");
  }

  private Refusal refusal(String cause, String fix) {
    return ServerText.refusal(address + " " + cause, fix, settings);
  }
}
