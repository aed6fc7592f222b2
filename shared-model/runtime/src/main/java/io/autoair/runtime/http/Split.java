package io.autoair.runtime.http;

import io.autoair.runtime.peer.Peer;
import io.autoair.runtime.peer.Side;
import io.autoair.runtime.trust.Recognizer;

/**
 * A service's link to the other, when the two run apart.
 *
 * @param proxyMcp whether {@code /mcp} is passed on rather than answered
 */
public record Split(Peer peer, Recognizer recognizer, boolean proxyMcp) {
  boolean isMain() {
    return peer.side() == Side.AI;
  }
}
