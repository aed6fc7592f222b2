package io.autoair.main.iam;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.autoair.operations.Credentials;
import io.autoair.operations.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a token says of its user. The simple auth manager gives a name and a role, and FAB only a
 * number.
 *
 * @param role Airflow's, or empty
 */
record Claims(String subject, String name, String role, Instant expires) {
  /** Believes the token, so it must have been verified. One that is no JWT names nobody. */
  static Claims ofVerified(Credentials token) {
    JsonNode claims = payload(token);
    String subject =
        first(claims, "sub", "preferred_username", "username")
            .orElseGet(() -> "token-" + token.fingerprint().substring(0, 16));
    JsonNode exp = claims.path("exp");
    return new Claims(
        subject,
        first(claims, "preferred_username", "username").orElse(subject),
        claims.path("role").asText(""),
        exp.isNumber() && exp.asDouble() < Instant.MAX.getEpochSecond()
            ? Instant.ofEpochSecond(exp.asLong())
            : Instant.MAX);
  }

  private static JsonNode payload(Credentials token) {
    String[] parts = token.token().split("\\.", -1);
    try {
      return parts.length == 3
          ? Json.MAPPER.readTree(Base64.getUrlDecoder().decode(parts[1]))
          : MissingNode.getInstance();
    } catch (IOException | IllegalArgumentException noJwt) {
      return MissingNode.getInstance();
    }
  }

  private static Optional<String> first(JsonNode claims, String... names) {
    return Stream.of(names)
        .map(name -> claims.path(name).asText(""))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
