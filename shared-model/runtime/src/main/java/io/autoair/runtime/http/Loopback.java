package io.autoair.runtime.http;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/** Keeps web pages from reaching a local server through the user's browser, as by DNS rebinding. */
public final class Loopback implements Handler<RoutingContext> {
  // Names are never resolved: what a name resolves to is in its owner's hands.
  private static final String NAMES = "localhost|127(\\.\\d{1,3}){3}|::1|\\[::1]";

  private final Pattern host;
  private final Pattern origin;

  /** Lets the host of {@code publicUrl} through as well, for a tunnel or a proxy in front. */
  public Loopback(Optional<URI> publicUrl) {
    String names = NAMES + publicUrl.map(url -> "|" + Pattern.quote(url.getHost())).orElse("");
    host = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
    origin = Pattern.compile("https?://(" + names + ")(:\\d+)?", Pattern.CASE_INSENSITIVE);
  }

  public static boolean includes(String host) {
    return new Loopback(Optional.empty()).host.matcher(host).matches();
  }

  @Override
  public void handle(RoutingContext context) {
    HostAndPort authority = context.request().authority();
    String page = context.request().getHeader(HttpHeaders.ORIGIN);
    if (authority == null || !host.matcher(authority.host()).matches()) {
      refuse(context, "Host", "connect to 127.0.0.1 or localhost");
    } else if (page != null && !origin.matcher(page).matches()) {
      refuse(context, "Origin", "call from a local page or program");
    } else {
      context.next();
    }
  }

  private static void refuse(RoutingContext context, String header, String fix) {
    Answer.error(
            403, header + " is not a loopback address or the host of server.public_url; " + fix)
        .send(context);
  }
}
