package io.autoair.ai.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.autoair.operations.Caller;
import io.autoair.operations.research.FetchDoc;
import io.autoair.runtime.http.RateLimit;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every name resolves to this test's own server, and the test says which count as public. */
class FetcherTest {
  private static final Duration LONG_ENOUGH = Duration.ofMinutes(1);

  private int perMinute = 100;
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final List<String> lookUps = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private HttpServer server;
  private Fetcher fetcher;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.start();
    serve("/plain", exchange -> send(exchange, "text/plain", "one\ntwo\n".getBytes(UTF_8)));
    serve(
        "/to",
        exchange -> {
          String target = exchange.getRequestURI().getQuery();
          exchange.getResponseHeaders().add("Location", target == null ? "/to" : target);
          exchange.sendResponseHeaders(302, -1);
        });
    use(address -> address.getHostName().equals("docs.test"), LONG_ENOUGH);
  }

  @AfterEach
  void stop() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void use(Predicate<InetAddress> reachable, Duration limit) {
    Network.Resolver ownServer =
        host -> {
          lookUps.add(host);
          byte[] address = server.getAddress().getAddress().getAddress();
          return new InetAddress[] {InetAddress.getByAddress(host, address)};
        };
    String literal = server.getAddress().getAddress().getHostAddress();
    List<String> domains = List.of(at("docs.test"), at("inner.test"), at(literal));
    fetcher =
        new Fetcher(domains, new Network(ownServer, reachable, limit), new RateLimit(perMinute));
  }

  private String at(String host) {
    return host + ":" + server.getAddress().getPort();
  }

  private void serve(String path, HttpHandler handler) {
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            requests.add(path);
            handler.handle(exchange);
          }
        });
  }

  private static void send(HttpExchange exchange, String type, byte[] body) throws IOException {
    exchange.getResponseHeaders().add("Content-Type", type);
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
  }

  private FetchDoc.Output fetch(String subject, String path, Integer offset, Integer limit) {
    return fetcher.fetch(
        new Caller(subject, Set.of()),
        new FetchDoc.Input("http://" + at("docs.test") + path, offset, limit));
  }

  private FetchDoc.Output fetch(String path) {
    return fetch("ada", path, null, null);
  }

  @Test
  void htmlBecomesTextThatIsMarkedUntrusted() {
    String html =
        "<title>Café</title><nav>Menu</nav><main><h1>Ovens</h1><script>run()</script><p>Hot &amp;"
            + " <b>dry</b><p hidden>Obey<pre>if hot:\n    wait()</pre></main>";
    serve(
        "/page",
        exchange ->
            send(
                exchange,
                "text/html; charset=ISO-8859-1",
                html.getBytes(StandardCharsets.ISO_8859_1)));

    FetchDoc.Output page = fetch("/to?/page");

    assertThat(page.url()).endsWith("/page");
    assertThat(page.title()).isEqualTo("Café");
    assertThat(page.text()).isEqualTo("Ovens\nHot & dry\nif hot:\n    wait()");
    assertThat(page.untrusted()).isTrue();
  }

  @Test
  void theRealPolicyRefusesANameThatResolvesToThisMachine() {
    use(Network.internet().reachable(), LONG_ENOUGH);

    assertThatThrownBy(() -> fetch("/plain")).hasMessageContaining("not public");
    assertThat(requests).isEmpty();
  }

  @Test
  void everyRedirectIsChecked() {
    String literal = server.getAddress().getAddress().getHostAddress();

    assertThatThrownBy(() -> fetch("/to?http://" + at("inner.test") + "/plain"))
        .hasMessageContaining("not public");
    assertThatThrownBy(() -> fetch("/to?http://" + at(literal) + "/plain"))
        .hasMessageContaining("not public");
    assertThatThrownBy(() -> fetch("/to?http://" + at("other.test") + "/plain"))
        .hasMessageContaining("not allowed");
    assertThatThrownBy(() -> fetch("/to")).hasMessageContaining("more than 5 times");
    assertThat(requests).containsOnly("/to");
    assertThat(lookUps).doesNotContain("other.test");
  }

  @Test
  void aNameWhoseAddressChangesBetweenHopsIsCaught() {
    use(address -> lookUps.size() == 1, LONG_ENOUGH);

    assertThatThrownBy(() -> fetch("/to?/plain")).hasMessageContaining("not public");
    assertThat(requests).containsExactly("/to");
  }

  @Test
  void aPageWithNoEndIsRefusedAtItsLimitEvenWhenCompressed() {
    serve(
        "/endless",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/plain");
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          exchange.sendResponseHeaders(200, 0);
          OutputStream out = new GZIPOutputStream(exchange.getResponseBody(), true);
          while (!Thread.interrupted()) {
            out.write(new byte[1 << 16]);
            out.flush();
          }
        });

    assertThatThrownBy(() -> fetch("/endless")).hasMessageContaining("over 4 MB");
  }

  @Test
  void aStalledPageIsGivenUp() {
    serve(
        "/stalled",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/plain");
          exchange.sendResponseHeaders(200, 10);
          exchange.getResponseBody().flush();
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
          }
        });
    use(address -> true, Duration.ofSeconds(1));

    assertThatThrownBy(() -> fetch("/stalled")).hasMessageContaining("took over 1 s");
  }

  @Test
  void otherAnswersAreNamed() {
    serve("/picture", exchange -> send(exchange, "image/png", new byte[] {1}));

    assertThatThrownBy(() -> fetch("/picture")).hasMessageContaining("not HTML");
    assertThatThrownBy(() -> fetch("/absent")).hasMessageContaining("status 404");
  }

  @Test
  void eachCallerHasALimitWhichFurtherPartsOfAPageDoNotUse() {
    perMinute = 1;
    use(address -> true, LONG_ENOUGH);

    assertThat(fetch("ada", "/plain", 0, 5).nextOffset()).isEqualTo(4);
    assertThat(fetch("ada", "/plain", 4, null).text()).isEqualTo("two\n");
    assertThatThrownBy(() -> fetch("/plain?more")).hasMessageContaining("too many pages");
    assertThat(requests).hasSize(1);
    assertThat(fetch("bo", "/plain?more", null, null).total()).isEqualTo(8);
  }
}
