package io.autoair.runtime.http;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import java.util.regex.Pattern;

/** Keeps web pages from reaching a local server through the user's browser, as by DNS rebinding. */
public final class Loopback {
  // Names are never resolved: what a name resolves to is in its owner's hands.
  private static final String NAMES = "(?i)(localhost|127(\\.\\d{1,3}){3}|::1|\\[::1])";
  private static final Pattern HOST = Pattern.compile(NAMES);
  private static final Pattern ORIGIN = Pattern.compile("https?://" + NAMES + "(:\\d+)?");

  private Loopback() {}

  public static boolean includes(String host) {
    return HOST.matcher(host).matches();
  }

  static void guard(RoutingContext context) {
    HostAndPort authority = context.request().authority();
    String origin = context.request().getHeader(HttpHeaders.ORIGIN);
    if (authority == null || !includes(authority.host())) {
      Answer.error(403, "Host is not a loopback address; connect to 127.0.0.1 or localhost")
          .send(context);
    } else if (origin != null && !ORIGIN.matcher(origin).matches()) {
      Answer.error(403, "Origin is not a loopback address; call from a local page or program")
          .send(context);
    } else {
      context.next();
    }
  }
}
