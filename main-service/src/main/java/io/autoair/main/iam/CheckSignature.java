package io.autoair.main.iam;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.operations.Credentials;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.Access;
import io.autoair.runtime.signin.VerifiedTokens;
import io.smallrye.jwt.algorithm.SignatureAlgorithm;
import io.smallrye.jwt.auth.principal.DefaultJWTTokenParser;
import io.smallrye.jwt.auth.principal.JWTAuthContextInfo;
import io.smallrye.jwt.auth.principal.ParseException;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import javax.crypto.spec.SecretKeySpec;
import org.jose4j.lang.UnresolvableKeyException;

/** Verifies a token here, with Airflow's secret or its public keys. */
final class CheckSignature implements Consumer<Credentials> {
  private static final EnumSet<SignatureAlgorithm> WITH_SECRET =
      EnumSet.of(SignatureAlgorithm.HS256, SignatureAlgorithm.HS384, SignatureAlgorithm.HS512);

  private final DefaultJWTTokenParser parser = new DefaultJWTTokenParser();
  private final JWTAuthContextInfo expected = new JWTAuthContextInfo();

  CheckSignature(Access access) {
    expected.setExpectedAudience(Set.of(access.audience()));
    access.issuer().ifPresent(expected::setIssuedBy);
    expected.setRequiredClaims(Set.of("sub"));
    access
        .jwtSecret()
        .ifPresent(
            secret ->
                expected.setSecretVerificationKey(
                    new SecretKeySpec(secret.getBytes(UTF_8), "HMAC")));
    access.jwksUrl().ifPresent(expected::setPublicKeyLocation);
    expected.setSignatureAlgorithm(
        access.jwtSecret().isPresent() ? WITH_SECRET : EnumSet.complementOf(WITH_SECRET));
    // Minutes until an unknown key id makes it fetch the keys again, as after a rotation.
    expected.setForcedJwksRefreshInterval(1);
    // Keys that were fetched outlast an outage.
    expected.setJwksRetainCacheOnErrorDuration(1);
  }

  @Override
  public void accept(Credentials token) {
    try {
      parser.parse(token.token(), expected);
    } catch (ParseException e) {
      // Keys that could not be fetched have a cause, and a key id that is not among them has none.
      if (e.getCause() instanceof UnresolvableKeyException keys && keys.getCause() != null) {
        throw new Refusal(
            Refusal.Kind.UNAVAILABLE,
            "your token cannot be verified: iam.jwt.jwks_url gives no keys",
            "check that address, and try again");
      }
      throw VerifiedTokens.refused("this one is expired, for another audience, or not Airflow's");
    }
  }
}
