package io.autoair.ai.web;

import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.runtime.Product;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.config.Http1Config;

/** Gets a page, and checks the domain and the address of each hop before it connects. */
final class Downloader {
  static final int LARGEST_PAGE = 4 << 20;
  private static final int MOST_REDIRECTS = 5;
  private static final int MOST_CONNECTIONS = 16;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  private final AllowList allowed;
  private final Network network;
  private final CloseableHttpClient client;

  Downloader(AllowList allowed, Network network) {
    this.allowed = allowed;
    this.network = network;
    Http1Config headers =
        Http1Config.custom().setMaxLineLength(16 << 10).setMaxHeaderCount(200).build();
    client =
        HttpClients.custom()
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
                    .setDnsResolver(new CheckedResolver())
                    .setConnectionFactory(
                        ManagedHttpClientConnectionFactory.builder().http1Config(headers).build())
                    .setMaxConnTotal(MOST_CONNECTIONS)
                    .setMaxConnPerRoute(MOST_CONNECTIONS)
                    .build())
            // A proxy would resolve the name itself, past the check.
            .setRoutePlanner(new DefaultRoutePlanner(null))
            .setConnectionReuseStrategy((request, response, context) -> false)
            .setUserAgent(Product.NAME + "/" + Product.VERSION)
            .disableRedirectHandling()
            .disableAutomaticRetries()
            .disableCookieManagement()
            .build();
  }

  WebPage get(URI first) {
    long deadline = System.nanoTime() + network.timeLimit().toNanos();
    URI uri = first;
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
      HttpGet request = new HttpGet(uri);
      CompletableFuture<Void> done = new CompletableFuture<>();
      var unused =
          done.orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
              .whenComplete((nothing, late) -> request.cancel());
      try {
        ClassicHttpResponse response = client.executeOpen(null, request, null);
        Header location = response.getFirstHeader(HttpHeaders.LOCATION);
        if (location == null || !REDIRECTS.contains(response.getCode())) {
          return read(uri, response);
        }
        uri = allowed.admit(location.getValue(), uri);
      } catch (IOException | IllegalStateException e) {
        throw failed(
            uri,
            done.isDone()
                ? "took over " + network.timeLimit().toSeconds() + " s"
                : "could not be read (" + e.getClass().getSimpleName() + ")");
      } finally {
        // Drops the connection. Closing the response would first read it to its end.
        done.complete(null);
      }
    }
    throw failed(first, "redirects more than " + MOST_REDIRECTS + " times");
  }

  private static WebPage read(URI uri, ClassicHttpResponse response) throws IOException {
    HttpEntity body = response.getEntity();
    if (response.getCode() != 200 || body == null) {
      throw failed(uri, "answered with status " + response.getCode());
    }
    ContentType type = ContentType.parseLenient(body.getContentType());
    if (type == null || !WebPage.isText(type)) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT, "url", "it is not HTML, text or JSON", "give a page's address");
    }
    // Counted after decompression.
    byte[] bytes = body.getContent().readNBytes(LARGEST_PAGE + 1);
    if (bytes.length > LARGEST_PAGE) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE,
          "url",
          "the page is over " + (LARGEST_PAGE >> 20) + " MB",
          "fetch a smaller one");
    }
    return WebPage.of(uri, type, bytes);
  }

  private static Refusal failed(URI uri, String what) {
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "url",
        uri.getHost() + " " + what,
        "check the address, or try again later");
  }

  /** The client connects to exactly what this returns, so no second look-up can differ. */
  private final class CheckedResolver implements DnsResolver {
    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
      InetAddress[] addresses = network.resolver().resolve(host);
      if (!Arrays.stream(addresses).allMatch(network.reachable())) {
        throw new Refusal(
            Refusal.Kind.FORBIDDEN,
            "url",
            Choices.quote(host) + " has an address that is not public",
            "put internal documents in ai.research.paths, or in the knowledge base");
      }
      return addresses;
    }

    @Override
    public String resolveCanonicalHostname(String host) {
      return host;
    }
  }
}
