package io.autoair.main.split;

import io.autoair.operations.dispatch.Policy;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.configuration.Topology;
import io.autoair.runtime.http.Split;
import io.autoair.runtime.peer.Peer;
import io.autoair.runtime.peer.Side;
import io.autoair.runtime.trust.Delegations;
import io.autoair.runtime.trust.Identities;
import io.autoair.runtime.trust.Introducer;
import java.io.IOException;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;

/** The link to the AI service at {@code ai.service.url}. */
public final class RemoteAi {
  private RemoteAi() {}

  /** Empty when AI runs in this process. Fails for a missing or short secret. */
  public static Optional<Split> of(Configuration configuration, Clock clock) throws IOException {
    Topology topology = configuration.topology();
    if (topology.aiUrl().isEmpty()) {
      return Optional.empty();
    }
    Identities identities = new Identities(topology.secrets(), clock);
    Delegations delegations = new Delegations(configuration.secretKey(), clock);
    Policy policy = configuration.policy();
    Introducer introducer =
        (caller, request, body) ->
            Map.of(
                Identities.HEADER,
                identities.sign(caller, policy, request, body),
                Delegations.HEADER,
                delegations.issue(caller));
    Peer peer = new Peer(Side.AI, topology.aiUrl().get(), topology.timeout(), introducer);
    return Optional.of(new Split(peer, delegations, topology.proxyMcp()));
  }
}
