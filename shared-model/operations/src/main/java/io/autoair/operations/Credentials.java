package io.autoair.operations;

import java.nio.charset.StandardCharsets;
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
    return Sha256.hex(authorization.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public String toString() {
    return "***";
  }
}
