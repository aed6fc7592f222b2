package io.autoair.ai.web;

import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import org.apache.hc.client5.http.utils.URIUtils;
import org.jspecify.annotations.Nullable;

/**
 * The places that may be fetched.
 *
 * @param domains each {@code host} or {@code *.host}, with {@code :port} for an unusual one
 */
record AllowList(List<String> domains) {
  private static final int LONGEST_URL = 2_000;

  /** Parses {@code url}, which a redirect gives relative to {@code from}, or refuses it. */
  URI admit(String url, @Nullable URI from) {
    String what = from == null ? "it" : "it redirects to an address that";
    URI uri;
    try {
      uri = new URI(url.strip().split("#", 2)[0]);
      uri = from == null ? uri : URIUtils.resolve(from, uri);
    } catch (URISyntaxException e) {
      throw malformed(what + " is not a URL");
    }
    String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    if (url.length() > LONGEST_URL) {
      throw malformed(what + " is over " + LONGEST_URL + " characters long");
    } else if (uri.getHost() == null || !(scheme.equals("https") || scheme.equals("http"))) {
      throw malformed(what + " is not on the web");
    } else if (uri.getRawUserInfo() != null) {
      throw malformed(what + " holds a user name");
    } else if (from != null
        && "https".equalsIgnoreCase(from.getScheme())
        && scheme.equals("http")) {
      throw malformed(what + " is not encrypted");
    }
    boolean usualPort = uri.getPort() == -1 || uri.getPort() == (scheme.equals("http") ? 80 : 443);
    String place = uri.getHost().toLowerCase(Locale.ROOT) + (usualPort ? "" : ":" + uri.getPort());
    if (domains.stream().noneMatch(domain -> covers(domain.toLowerCase(Locale.ROOT), place))) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN,
          "url",
          what + " is on " + Choices.quote(place) + ", which is not allowed",
          "use one of " + domains + ", or add it to ai.research.allowed_domains");
    }
    return uri;
  }

  private static boolean covers(String domain, String place) {
    return domain.startsWith("*.") ? place.endsWith(domain.substring(1)) : place.equals(domain);
  }

  private static Refusal malformed(String cause) {
    return new Refusal(
        Refusal.Kind.BAD_INPUT, "url", cause, "give a plain one, such as https://host/page.html");
  }
}
