package io.autoair.runtime.serving;

import io.autoair.runtime.peer.Forwarding;
import io.autoair.runtime.peer.Peer;
import io.smallrye.health.api.Wellness;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;

/**
 * Whether the other service answers, at {@code /q/health/well}. It is no part of readiness: taking
 * this service out as well would only widen an outage.
 */
@Wellness
@Singleton
final class PeerHealth implements HealthCheck {
  @Override
  public HealthCheckResponse call() {
    Optional<Peer> peer = Server.plan().routes().peer();
    return HealthCheckResponse.named(
            peer.map(other -> other.side().toString()).orElse("one process"))
        .status(peer.map(other -> new Forwarding(other).isAlive()).orElse(true))
        .build();
  }
}
