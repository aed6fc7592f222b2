package io.autoair.runtime.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.operations.Caller;
import io.autoair.operations.Refusal;
import io.autoair.operations.Role;
import io.autoair.runtime.configuration.KeptSecret;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The one token of a server on the user's own machine. Whoever holds it is an Admin. */
public final class LocalToken implements SignIn {
  private final byte[] token;
  private final Caller caller;

  public LocalToken(String token, String user) {
    this.caller = Caller.of(user, user, Set.of(Role.ADMIN), Set.of());
    this.token = token.getBytes(UTF_8);
  }

  /** The token kept in {@code home}, made now if this is the first start. */
  public static String keptIn(Path home) throws IOException {
    return KeptSecret.in(home, "local-token");
  }

  @Override
  public CompletableFuture<Caller> callerOf(String given) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), token)
        ? CompletableFuture.completedFuture(caller)
        : CompletableFuture.failedFuture(
            new Refusal(
                Refusal.Kind.UNAUTHENTICATED,
                "this server needs its local token, not an Airflow token",
                "send the one that `autoair serve` printed, as Authorization: Bearer <token>"));
  }
}
