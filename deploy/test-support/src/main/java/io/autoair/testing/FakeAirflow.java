package io.autoair.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback server in Airflow's place, for answers that a real one cannot be made to give. */
public final class FakeAirflow implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A request that arrived. {@code target} is its path and query, as sent. */
  public record Request(
      String method, URI target, List<String> authorization, String body, HttpExchange exchange) {
    /** The first value of a query parameter, or "". */
    public String parameter(String name) {
      Matcher value =
          Pattern.compile("(?:^|&)" + name + "=([^&]*)").matcher(String.valueOf(target.getQuery()));
      return value.find() ? value.group(1) : "";
    }

    public void json(int status, Object answer) throws IOException {
      send(status, "application/json", JSON.writeValueAsBytes(answer));
    }

    public void send(int status, String type, byte[] answer) throws IOException {
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(status, answer.length == 0 ? -1 : answer.length);
      exchange.getResponseBody().write(answer);
    }

    /** Sends the headers of a 200, and leaves the body to the caller. */
    public OutputStream stream(String type) throws IOException {
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(200, 0);
      return exchange.getResponseBody();
    }
  }

  /** Answers a request. */
  public interface Answer {
    void to(Request request) throws IOException, InterruptedException;
  }

  private record Route(Pattern pattern, Answer answer) {}

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Route> routes = new CopyOnWriteArrayList<>();
  private final List<Request> requests = Collections.synchronizedList(new ArrayList<>());

  public FakeAirflow() throws IOException {
    // Otherwise every answer waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
    on(".*", request -> request.json(404, Map.of("detail", "Not Found")));
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** For requests that match, as {@code GET /dags/x} without {@code /api/v2}. Later routes win. */
  public FakeAirflow on(String regex, Answer answer) {
    routes.add(0, new Route(Pattern.compile(regex), answer));
    return this;
  }

  public FakeAirflow json(String regex, Object answer) {
    return on(regex, request -> request.json(200, answer));
  }

  /** A collection, in pages of at most {@code cap} whatever limit is asked for. */
  public FakeAirflow list(String regex, String name, int cap, Function<Request, List<?>> members) {
    return on(
        regex,
        request -> {
          List<?> all = members.apply(request);
          int offset = Integer.parseInt("0" + request.parameter("offset"));
          int limit = Math.min(cap, Integer.parseInt("0" + request.parameter("limit")));
          request.json(
              200,
              Map.of(
                  name,
                  all.stream().skip(offset).limit(limit).toList(),
                  "total_entries",
                  all.size()));
        });
  }

  public List<Request> requests() {
    return List.copyOf(requests);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Request request =
          new Request(
              exchange.getRequestMethod(),
              exchange.getRequestURI(),
              exchange.getRequestHeaders().getOrDefault("Authorization", List.of()),
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8),
              exchange);
      requests.add(request);
      String line =
          request.method() + " " + request.target().getPath().replaceFirst("^/api/v2", "");
      routes.stream()
          .filter(route -> route.pattern().matcher(line).matches())
          .findFirst()
          .orElseThrow()
          .answer()
          .to(request);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
