package io.autoair.main.iam;

import io.autoair.operations.Caller;
import io.autoair.operations.Credentials;
import io.autoair.runtime.airflow.Airflow;
import io.autoair.runtime.configuration.Access;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.signin.SignIn;
import io.autoair.runtime.signin.VerifiedTokens;
import io.autoair.runtime.signin.VerifiedTokens.Verified;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The main service's ways to sign callers in. */
public final class SignIns {
  private static final String ANONYMOUS = "anonymous";

  private SignIns() {}

  /** Empty when nothing is configured that could verify one. */
  public static Optional<SignIn> byAirflowToken(Configuration configuration, Clock clock) {
    Access access = configuration.access();
    boolean hasKey = access.jwtSecret().isPresent() || access.jwksUrl().isPresent();
    if (!hasKey && configuration.airflowUrl().isEmpty()) {
      return Optional.empty();
    }
    Consumer<Credentials> verify =
        hasKey ? new CheckSignature(access) : new AskAirflow(new Airflow(configuration));
    Directory directory = new Directory(access);
    return Optional.of(
        new VerifiedTokens(
            token -> {
              verify.accept(token);
              Claims claims = Claims.ofVerified(token);
              return new Verified(directory.callerOf(claims), claims.expires());
            },
            configuration.airflowTimeout(),
            clock));
  }

  /** A token that comes anyway changes no role, and is what Airflow is shown. */
  public static SignIn anonymous(Access access) {
    Caller anyone = Caller.of(ANONYMOUS, ANONYMOUS, access.anonymousRoles(), Set.of());
    return token ->
        CompletableFuture.completedFuture(
            token.isEmpty() ? anyone : anyone.with(Credentials.of(token)));
  }
}
