package io.autoair.runtime.http;

import io.autoair.operations.Caller;
import java.util.Optional;

/** Tells whose a bearer token is. It runs on the event loop, so it must not block. */
public interface SignIn {
  Optional<Caller> callerOf(String token);
}
