package io.autoair.runtime.trust;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.operations.Caller;
import io.autoair.operations.Credentials;
import io.autoair.operations.Feature;
import io.autoair.operations.Json;
import io.autoair.operations.Mandate;
import io.autoair.operations.Refusal;
import io.autoair.operations.Sha256;
import io.autoair.operations.dispatch.Policy;
import java.security.Key;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jose4j.jwa.AlgorithmConstraints.ConstraintType;
import org.jose4j.jws.AlgorithmIdentifiers;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.MalformedClaimException;
import org.jose4j.jwt.NumericDate;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jose4j.keys.HmacKey;
import org.jose4j.lang.JoseException;
import org.jspecify.annotations.Nullable;

/** Signed identities: the main service's word to the AI service on who makes one request. */
public final class Identities implements Recognizer {
  public static final String HEADER = "X-AutoAir-Identity";

  static final String AUDIENCE = "autoair-ai";
  private static final Duration LIFE = Duration.ofSeconds(60);

  private final Map<String, Key> keys = new LinkedHashMap<>();
  private final String signingKey;
  private final Clock clock;

  /** The first secret signs, and all verify. */
  public Identities(List<String> secrets, Clock clock) {
    this.signingKey = id(secrets.get(0));
    this.clock = clock;
    secrets.forEach(secret -> keys.put(id(secret), new HmacKey(secret.getBytes(UTF_8))));
  }

  public String sign(Caller caller, Policy policy, Addressed request, byte[] body) {
    JwtClaims claims = CallerClaims.of(caller, clock.instant().plus(LIFE));
    claims.setAudience(AUDIENCE);
    claims.setClaim("method", request.method());
    claims.setClaim("path", request.target());
    claims.setClaim("body_sha256", Sha256.hex(body));
    claims.setClaim("features", CallerClaims.words(policy.features()));
    claims.setClaim("allow_writes", policy.allowWrites());
    JsonWebSignature token = new JsonWebSignature();
    token.setAlgorithmHeaderValue(AlgorithmIdentifiers.HMAC_SHA256);
    token.setKeyIdHeaderValue(signingKey);
    token.setKey(keys.get(signingKey));
    // Each proxied request pays for this, and jose4j's own writer is slow.
    token.setPayload(Json.write(claims.getClaimsMap()));
    try {
      return token.getCompactSerialization();
    } catch (JoseException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Optional<Introduced> recognize(
      Function<String, @Nullable String> headers, Addressed request) {
    String identity = headers.apply(HEADER);
    if (identity == null) {
      return Optional.empty();
    }
    try {
      JwtClaims claims = verified(identity);
      String bodyHash = claims.getStringClaimValue("body_sha256");
      if (bodyHash == null
          || !request.method().equals(claims.getClaimValue("method"))
          || !request.target().equals(claims.getClaimValue("path"))) {
        throw forAnotherRequest();
      }
      Policy policy =
          new Policy(
              CallerClaims.constants(claims.getStringClaimValue("features"), Feature.values()),
              Boolean.TRUE.equals(claims.getClaimValue("allow_writes")));
      Credentials delegation =
          new Credentials(Objects.toString(headers.apply(Delegations.HEADER), ""));
      Caller caller = CallerClaims.caller(claims).under(new Mandate(policy, 0, delegation));
      return Optional.of(new Introduced(caller, bodyHash));
    } catch (InvalidJwtException | MalformedClaimException e) {
      throw e instanceof InvalidJwtException invalid && invalid.hasExpired()
          ? refused("has expired", "check the clocks of both services")
          : refused(
              "is not signed for the AI service with a key that it knows",
              "put the main service's first key among the AI service's ai.service.secrets");
    }
  }

  public static Refusal forAnotherRequest() {
    return refused(
        "is for another method, path or body", "let nothing between the services rewrite requests");
  }

  private JwtClaims verified(String identity) throws InvalidJwtException {
    return new JwtConsumerBuilder()
        .setJwsAlgorithmConstraints(ConstraintType.PERMIT, AlgorithmIdentifiers.HMAC_SHA256)
        .setVerificationKeyResolver((token, nesting) -> keys.get(token.getKeyIdHeaderValue()))
        .setExpectedAudience(AUDIENCE)
        .setRequireSubject()
        .setRequireExpirationTime()
        .setEvaluationTime(NumericDate.fromMilliseconds(clock.millis()))
        .build()
        .processToClaims(identity);
  }

  private static Refusal refused(String cause, String fix) {
    return new Refusal(Refusal.Kind.UNAUTHENTICATED, "the signed identity " + cause, fix);
  }

  /** Names a key, whatever its place in either service's list. */
  static String id(String secret) {
    return Sha256.hex(("key id " + secret).getBytes(UTF_8)).substring(0, 16);
  }
}
