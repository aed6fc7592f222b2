package io.autoair.runtime.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.CallContext;
import io.autoair.operations.Caller;
import io.autoair.operations.Feature;
import io.autoair.operations.Json;
import io.autoair.operations.Operation;
import io.autoair.operations.Profile;
import io.autoair.operations.Refusal;
import io.autoair.operations.Route;
import io.autoair.operations.dispatch.Choices;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Masking;
import io.autoair.runtime.Product;
import io.autoair.runtime.mcp.McpEndpoint;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every address that a service answers at. */
public final class Routes {
  static final String OPERATIONS = "/api/operations/";

  private record Meta(
      String name,
      String version,
      Map<String, Boolean> features,
      boolean allowWrites,
      List<String> mcpProtocolVersions,
      @Nullable String mcpUnavailableReason) {}

  private final Dispatcher dispatcher;
  private final Entrance entrance;
  private final @Nullable Profile profile;
  private final Metrics metrics = new Metrics();
  private final Admission admission;

  /** {@code profile} is for a request whose address names none; null lists every tool. */
  public Routes(Dispatcher dispatcher, Entrance entrance, @Nullable Profile profile) {
    this.dispatcher = dispatcher.observedBy(metrics);
    this.entrance = entrance;
    this.profile = profile;
    this.admission = new Admission(entrance, metrics);
  }

  public boolean servesMcp() {
    return dispatcher.policy().features().contains(Feature.MCP);
  }

  public void mountOn(Router router) {
    router.route().order(-1).failureHandler(Routes::failed);
    entrance.guard().ifPresent(guard -> router.route().order(-1).handler(guard));
    if (servesMcp()) {
      McpEndpoint endpoint = new McpEndpoint(dispatcher);
      // Vert.x matches this path with and without a closing slash, with no redirect.
      post(router, "/mcp", context -> mcp(endpoint, context));
    }
    post(router, OPERATIONS + ":name", this::rest);
    for (Operation<?, ?> operation : dispatcher.table().operations()) {
      Route route = operation.route();
      if (route != null) {
        mount(router, route, operation);
      }
    }
    router
        .get("/api/me")
        .handler(admission)
        .handler(context -> Answer.ok(Me.of(Admission.caller(context))).send(context));
    router.get("/q/metrics").blockingHandler(metrics::scrape, false);
    router.get("/api/meta").handler(context -> Answer.ok(meta()).send(context));
    router
        .get("/q/openapi")
        .handler(context -> work(context, () -> Answer.ok(OpenApi.of(dispatcher.table()))));
    router
        .route()
        .last()
        .handler(
            context ->
                Answer.error(
                        404,
                        "nothing is served at this address; /api/meta says what is, and there is no OAuth sign-in")
                    .send(context));
  }

  private void post(Router router, String path, Handler<RoutingContext> handler) {
    signedIn(() -> router.route(path), HttpMethod.POST, handler);
  }

  private void mount(Router router, Route route, Operation<?, ?> operation) {
    HttpMethod method = HttpMethod.valueOf(route.method().name());
    String path = route.path().replace("{", ":").replace("}", "");
    signedIn(
        () -> router.route(method, path),
        method,
        context -> {
          Caller caller = Admission.caller(context);
          work(context, () -> Answer.ok(dispatcher.call(caller, operation, arguments(context))));
        });
  }

  /** The body, and over it the query and the path's variables. */
  private static JsonNode arguments(RoutingContext context) {
    JsonNode body = Json.read("arguments", body(context));
    JsonNode arguments = body.isMissingNode() ? Json.MAPPER.createObjectNode() : body;
    if (arguments instanceof ObjectNode object) {
      context.queryParams().forEach((name, value) -> object.put(name, value));
      context.pathParams().forEach(object::put);
    }
    return arguments;
  }

  /** The caller is admitted before a byte of the body is kept. */
  private void signedIn(
      Supplier<io.vertx.ext.web.Route> route, HttpMethod method, Handler<RoutingContext> handler) {
    route.get().handler(admission).handler(context -> checkShape(context, method));
    route
        .get()
        .handler(
            BodyHandler.create(false)
                .setBodyLimit(Json.MAX_REQUEST_BYTES)
                .setPreallocateBodyBuffer(true))
        .handler(handler);
  }

  private static void checkShape(RoutingContext context, HttpMethod method) {
    String type = context.request().getHeader(HttpHeaders.CONTENT_TYPE);
    if (!context.request().method().equals(method)) {
      context.response().putHeader(HttpHeaders.ALLOW, "POST");
      Answer.error(405, "this address keeps no session or stream; use POST").send(context);
    } else if (type != null && !type.toLowerCase(Locale.ROOT).startsWith(Answer.JSON)) {
      Answer.error(415, "the body must be JSON; send Content-Type: " + Answer.JSON).send(context);
    } else {
      context.next();
    }
  }

  private void mcp(McpEndpoint endpoint, RoutingContext context) {
    String version = context.request().getHeader("MCP-Protocol-Version");
    if (version != null && !McpEndpoint.PROTOCOL_VERSIONS.contains(version)) {
      Answer.error(
              400,
              "MCP-Protocol-Version "
                  + Choices.quote(version)
                  + " is not supported; use one of "
                  + String.join(", ", McpEndpoint.PROTOCOL_VERSIONS))
          .send(context);
      return;
    }
    Caller caller = Admission.caller(context);
    McpEndpoint listing = endpoint.listing(profile(context));
    CallContext call = EventStream.callOf(context);
    work(
        context,
        () ->
            listing
                .accept(
                    caller, body(context), call, json -> EventStream.send(context, "message", json))
                .get()
                .map(
                    reply -> new Answer(reply.malformed() ? 400 : 200, Buffer.buffer(reply.json())))
                .orElseGet(() -> new Answer(202, Buffer.buffer())));
  }

  private @Nullable Profile profile(RoutingContext context) {
    String name = context.request().getParam("profile");
    return name == null
        ? profile
        : Choices.named(name, Profile.values())
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Kind.BAD_INPUT,
                        "no profile is named " + Choices.quote(name),
                        "use author, operate or research, or leave it out"));
  }

  private void rest(RoutingContext context) {
    Caller caller = Admission.caller(context);
    String name = context.pathParam("name");
    CallContext call = EventStream.callOf(context);
    call.listen(progress -> EventStream.send(context, "progress", Json.write(progress)));
    work(
        context,
        () ->
            Answer.ok(
                call.run(
                    () -> dispatcher.call(caller, name, Json.read("arguments", body(context))))));
  }

  private Meta meta() {
    Map<String, Boolean> features = new LinkedHashMap<>();
    for (Feature feature : Feature.values()) {
      features.put(feature.id(), dispatcher.policy().features().contains(feature));
    }
    return new Meta(
        Product.NAME,
        Product.VERSION,
        features,
        dispatcher.policy().allowWrites(),
        McpEndpoint.PROTOCOL_VERSIONS,
        servesMcp() ? null : Feature.MCP.key() + " is false");
  }

  private static void work(RoutingContext context, Callable<Answer> work) {
    context
        .vertx()
        .executeBlocking(work, false)
        .onComplete(answer -> answer.send(context), context::fail);
  }

  private static byte[] body(RoutingContext context) {
    return context.body().isEmpty() ? new byte[0] : context.body().buffer().getBytes();
  }

  private static void failed(RoutingContext context) {
    if (context.response().ended() || context.response().closed()) {
      return;
    }
    int status = context.statusCode();
    if (status == 413) {
      Answer.of(Json.tooLarge()).send(context);
    } else if (status < 500) {
      Answer.error(400, "the request is not well-formed HTTP; check its address and headers")
          .send(context);
    } else {
      Answer.of(Masking.refusal("a request", context.failure())).send(context);
    }
  }
}
