package io.autoair.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.operations.Caller;
import io.autoair.runtime.configuration.KeptSecret;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Optional;

/** The one token of a server on the user's own machine. Whoever holds it is the local user. */
public final class LocalToken implements SignIn {
  private final byte[] token;
  private final Caller caller = Caller.local();

  public LocalToken(String token) {
    this.token = token.getBytes(UTF_8);
  }

  /** The token kept in {@code home}, made now if this is the first start. */
  public static String keptIn(Path home) throws IOException {
    return KeptSecret.in(home, "local-token");
  }

  @Override
  public Optional<Caller> callerOf(String given) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), token)
        ? Optional.of(caller)
        : Optional.empty();
  }
}
