package io.autoair.ai.app;

import io.autoair.operations.Caller;
import io.autoair.operations.Credentials;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.runtime.http.Meta;
import io.autoair.runtime.peer.Forwarding;
import io.autoair.runtime.signin.Me;
import io.autoair.runtime.signin.VerifiedTokens;
import java.time.Instant;
import java.util.function.Function;
import org.jose4j.jwt.MalformedClaimException;
import org.jose4j.jwt.NumericDate;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;

/** Learns from the main service whose a bearer token is, and on what terms they may call. */
final class AskMain implements Function<Credentials, VerifiedTokens.Verified> {
  private final Forwarding main;

  AskMain(Forwarding main) {
    this.main = main;
  }

  @Override
  public VerifiedTokens.Verified apply(Credentials token) {
    Meta meta = Json.bind(main.get("/api/meta", token), Meta.class);
    // Any other might be one with no sign-in, which takes every token.
    if (meta.service() != Meta.Service.MAIN) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "the server at ai.service.main_url is not a main service with a separate AI service",
          "correct that address, or set ai.service.url there");
    }
    Caller caller = Json.bind(main.get("/api/me", token), Me.class).toCaller();
    return new VerifiedTokens.Verified(caller.under(meta.toMandate()), expiry(token));
  }

  /** The main service has verified the token. Its local token is no JWT, and never expires. */
  private static Instant expiry(Credentials token) {
    try {
      NumericDate end =
          new JwtConsumerBuilder()
              .setSkipAllValidators()
              .setSkipSignatureVerification()
              .build()
              .processToClaims(token.token())
              .getExpirationTime();
      return end == null ? Instant.MAX : Instant.ofEpochSecond(end.getValue());
    } catch (InvalidJwtException | MalformedClaimException notJwt) {
      return Instant.MAX;
    }
  }
}
