package io.autoair.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** JWTs as Airflow makes them: for its audience and for a day, unless the claims say otherwise. */
public final class Tokens {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Tokens() {}

  public static String withSecret(String secret, Map<String, ?> claims) {
    String text = unsigned("HS512", "not-used", claims);
    try {
      Mac mac = Mac.getInstance("HmacSHA512");
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA512"));
      return text + "." + base64(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** {@code key} is an RSA or an Ed25519 key, the two kinds that Airflow takes. */
  public static String withKey(PrivateKey key, String keyId, Map<String, ?> claims)
      throws GeneralSecurityException {
    boolean rsa = key.getAlgorithm().equals("RSA");
    String text = unsigned(rsa ? "RS256" : "EdDSA", keyId, claims);
    Signature signature = Signature.getInstance(rsa ? "SHA256withRSA" : "Ed25519");
    signature.initSign(key);
    signature.update(text.getBytes(UTF_8));
    return text + "." + base64(signature.sign());
  }

  private static String unsigned(String algorithm, String keyId, Map<String, ?> claims) {
    long now = Instant.now().getEpochSecond();
    Map<String, Object> all = new HashMap<>();
    all.putAll(Map.of("aud", "apache-airflow", "jti", UUID.randomUUID().toString()));
    all.putAll(Map.of("iat", now - 7_200, "nbf", now - 7_200, "exp", now + 86_400));
    all.putAll(claims);
    return part(Map.of("alg", algorithm, "kid", keyId, "typ", "JWT")) + "." + part(all);
  }

  private static String part(Map<String, ?> members) {
    return base64(JSON.valueToTree(members).toString().getBytes(UTF_8));
  }

  private static String base64(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
