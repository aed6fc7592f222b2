package io.autoair.runtime.http;

import io.autoair.runtime.signin.SignIn;
import java.util.Optional;

/**
 * Who gets into a server.
 *
 * @param guard for a server that only its own machine should reach
 * @param callsPerMinute for each caller; 0 for no limit
 * @param split empty when one process serves everything
 */
public record Entrance(
    SignIn signIn, Optional<Loopback> guard, int callsPerMinute, Optional<Split> split) {
  public Entrance(SignIn signIn, Optional<Loopback> guard, int callsPerMinute) {
    this(signIn, guard, callsPerMinute, Optional.empty());
  }
}
