package io.autoair.runtime.trust;

import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.operations.Role;
import io.autoair.operations.dispatch.Choices;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.MalformedClaimException;
import org.jose4j.jwt.NumericDate;
import org.jspecify.annotations.Nullable;

/** A caller as a token's claims, without their credentials. */
final class CallerClaims {
  private CallerClaims() {}

  static JwtClaims of(Caller caller, Instant expires) {
    JwtClaims claims = new JwtClaims();
    claims.setExpirationTime(NumericDate.fromMilliseconds(expires.toEpochMilli()));
    claims.setSubject(caller.subject());
    claims.setClaim("name", caller.name());
    claims.setClaim("roles", words(caller.roles()));
    claims.setClaim("teams", List.copyOf(caller.teams()));
    claims.setClaim("permissions", words(caller.permissions()));
    return claims;
  }

  static Caller caller(JwtClaims claims) throws MalformedClaimException {
    return new Caller(
        claims.getSubject(),
        Objects.requireNonNullElse(claims.getStringClaimValue("name"), claims.getSubject()),
        constants(claims.getStringClaimValue("roles"), Role.values()),
        Set.copyOf(claims.getStringListClaimValue("teams")),
        constants(claims.getStringClaimValue("permissions"), Permission.values()));
  }

  /** One text with spaces, as OAuth writes scopes. */
  static String words(Set<? extends Enum<?>> constants) {
    StringJoiner words = new StringJoiner(" ");
    constants.forEach(constant -> words.add(constant.toString()));
    return words.toString();
  }

  static <E> Set<E> constants(@Nullable String words, E[] all) {
    return Choices.among(List.of(Objects.toString(words, "").split(" ", -1)), all);
  }
}
