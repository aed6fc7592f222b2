package io.autoair.runtime.signin;

import io.autoair.operations.Caller;
import io.autoair.operations.Credentials;
import io.autoair.operations.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Signs callers in by their Airflow token. It keeps a token's hash, never the token. */
public final class VerifiedTokens implements SignIn {
  private static final int CAPACITY = 20_000;

  /** Whose a token is, and until when. */
  public record Verified(Caller caller, Instant expires) {}

  private final Function<Credentials, Verified> verifier;
  private final RecentAnswers<Verified> recent;
  private final Clock clock;

  /** {@code verifier} may block, and throws a {@link Refusal} for a token that it cannot accept. */
  public VerifiedTokens(Function<Credentials, Verified> verifier, Duration timeout, Clock clock) {
    this.verifier = verifier;
    this.recent = new RecentAnswers<>(CAPACITY, timeout, clock);
    this.clock = clock;
  }

  public static Refusal refused(String cause) {
    return new Refusal(
        Refusal.Kind.UNAUTHENTICATED,
        "an Airflow token is needed, and " + cause,
        "get one with POST /auth/token on Airflow, and send it as Authorization: Bearer <token>");
  }

  @Override
  public CompletableFuture<Caller> callerOf(String token) {
    if (token.isEmpty()) {
      return CompletableFuture.failedFuture(refused("the request has none"));
    }
    Credentials credentials = new Credentials("Bearer " + token);
    return recent
        .get(credentials.fingerprint(), () -> verifier.apply(credentials))
        .thenApply(
            verified -> {
              if (!clock.instant().isBefore(verified.expires())) {
                throw refused("this one has expired");
              }
              return verified.caller().with(credentials);
            });
  }
}
