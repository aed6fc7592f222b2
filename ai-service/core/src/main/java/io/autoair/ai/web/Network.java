package io.autoair.ai.web;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * How names become addresses, and which of those may be connected to.
 *
 * @param timeLimit for a page, with all its redirects
 */
record Network(Resolver resolver, Predicate<InetAddress> reachable, Duration timeLimit) {
  interface Resolver {
    InetAddress[] resolve(String host) throws UnknownHostException;
  }

  static Network internet() {
    return new Network(InetAddress::getAllByName, PublicAddresses::include, Duration.ofSeconds(15));
  }
}
