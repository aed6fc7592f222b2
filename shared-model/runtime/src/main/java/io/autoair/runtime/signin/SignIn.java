package io.autoair.runtime.signin;

import io.autoair.operations.Caller;
import java.util.concurrent.CompletableFuture;

/** Tells whose a bearer token is. It runs on the event loop, so it must not block. */
public interface SignIn {
  /**
   * Fails with a {@code Refusal}, and never throws one.
   *
   * @param token empty when the request has none
   */
  CompletableFuture<Caller> callerOf(String token);
}
