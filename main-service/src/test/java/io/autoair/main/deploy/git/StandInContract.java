package io.autoair.main.deploy.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.autoair.operations.Json;
import io.autoair.testing.PlainGit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A forge's API on loopback, over a real repository. A subclass speaks as that forge's docs do. */
abstract class StandInContract extends PullRequestContract {
  private static final String TOKEN = "a-token-of-the-stand-in";

  record Reply(int status, Object json, String retryAfter) {
    Reply(int status, Object json) {
      this(status, json, null);
    }
  }

  /** A pull request as the forge keeps it. */
  final class Kept {
    final int number = kept.size() + 1;
    final String head;
    final String base;
    volatile int repository = 1;
    volatile boolean open = true;
    volatile String title;
    volatile String body;

    Kept(String head, String base) {
      this.head = head;
      this.base = base;
      kept.add(this);
    }

    Kept with(JsonNode title, JsonNode body) {
      this.title = title.asText();
      this.body = body.asText();
      return this;
    }

    String url() {
      return settings.get("api_url") + "/web/" + number;
    }
  }

  final List<Kept> kept = new CopyOnWriteArrayList<>();
  private final Queue<Reply> faults = new ConcurrentLinkedQueue<>();
  private HttpServer server;

  abstract String forge();

  /** The path of the repository's pull requests. */
  abstract String path();

  abstract Object json(Kept request);

  abstract boolean matches(Kept request, Map<String, String> query);

  abstract Reply create(JsonNode body);

  abstract Reply update(String method, Kept request, JsonNode body);

  boolean isOpen(String head) {
    return kept.stream().anyMatch(old -> old.open && old.repository == 1 && old.head.equals(head));
  }

  boolean hasBranch(String name) {
    return !remote.run("branch", "--list", name).isEmpty();
  }

  @BeforeEach
  void start() throws IOException {
    remote = PlainGit.bare(Files.createDirectory(root.resolve("team")).resolve("dags.git"));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
    String api = "http://127.0.0.1:" + server.getAddress().getPort();
    settings.putAll(Map.of("url", remote.url(), "forge", forge(), "api_url", api, "token", TOKEN));
    put(target(), "DAGs", "README");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Override
  List<Open> open() {
    return kept.stream()
        .filter(request -> request.open)
        .map(request -> new Open(request.url(), request.head, request.title, request.body))
        .toList();
  }

  @Override
  void merge(Open request) {
    remote.run("update-ref", "refs/heads/main", request.branch());
    kept.stream().filter(old -> old.url().equals(request.url())).forEach(old -> old.open = false);
  }

  @Test
  void waitsAsLongAsAskedIfThatIsShort() {
    faults.add(new Reply(429, Map.of("message", "slow down, " + TOKEN), "60"));
    assertThatThrownBy(() -> propose(target(), "1"))
        .hasMessageContainingAll("slow down, ***", "call again in 60 seconds");

    faults.add(new Reply(403, Map.of("message", "slow down"), "0"));
    assertThat(propose(target(), "1")).isEqualTo(kept.get(0).url());
  }

  @Test
  void findsThePullRequestThatAnotherReplicaOpenedButNotAForks() {
    String url = propose(target(), "1");
    faults.add(new Reply(200, List.of()));
    assertThat(propose(target(), "2")).isEqualTo(url);

    kept.get(0).repository = 2;
    assertThat(propose(target(), "3")).isEqualTo(kept.get(1).url());
  }

  private void serve(HttpExchange exchange) throws IOException {
    Reply reply = faults.isEmpty() ? answer(exchange) : faults.remove();
    if (reply.retryAfter() != null) {
      exchange.getResponseHeaders().add("retry-after", reply.retryAfter());
    }
    byte[] body = Json.write(reply.json()).getBytes(UTF_8);
    exchange.sendResponseHeaders(reply.status(), body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      return new Reply(401, Map.of("message", "Bad credentials"));
    }
    String path = exchange.getRequestURI().getRawPath();
    JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
    for (Kept request : kept) {
      if (path.equals(path() + "/" + request.number)) {
        return update(exchange.getRequestMethod(), request, body);
      }
    }
    if (!path.equals(path())) {
      return new Reply(404, Map.of("message", "Not Found"));
    }
    if (exchange.getRequestMethod().equals("POST")) {
      return create(body);
    }
    Map<String, String> query = new HashMap<>();
    for (String pair : exchange.getRequestURI().getQuery().split("&", -1)) {
      query.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
    }
    boolean first = Objects.equals(query.getOrDefault("page", "1"), "1");
    return new Reply(
        200,
        kept.stream().filter(request -> first && matches(request, query)).map(this::json).toList());
  }
}
