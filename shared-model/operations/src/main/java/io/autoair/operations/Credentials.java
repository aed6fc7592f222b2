package io.autoair.operations;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** What a caller shows to Airflow: the value of an {@code Authorization} header. Never printed. */
public record Credentials(String authorization) {
  private static final Pattern BEARER = Pattern.compile("(?i)^(?:bearer\\s++)++");

  /** From a bare token or a whole header. A bearer token ends up with exactly one prefix. */
  public static Credentials of(String text) {
    String given = text.strip();
    String token = BEARER.matcher(given).replaceFirst("");
    boolean otherScheme = token.equals(given) && given.contains(" ");
    return new Credentials(otherScheme ? given : "Bearer " + token);
  }

  /** The header without its scheme. */
  public String token() {
    return authorization.substring(authorization.indexOf(' ') + 1);
  }

  /** A hash that stands for the token in a cache. */
  public String fingerprint() {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256")
                  .digest(authorization.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return "***";
  }
}
