package io.autoair.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.operations.dispatch.Dispatcher;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.io.ByteArrayInputStream;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A message in, its reply out: all that a transport needs. It keeps nothing between messages. */
public final class McpEndpoint {
  public static final List<String> PROTOCOL_VERSIONS = SdkServer.VERSIONS;

  private static final System.Logger LOG = System.getLogger(McpEndpoint.class.getName());

  private final Dispatcher dispatcher;
  private final McpStatelessServerHandler server;

  public McpEndpoint(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
    this.server = SdkServer.of(dispatcher);
  }

  /** Blocks until the work is done. Empty for a message that gets no reply. */
  public Optional<Reply> handle(Caller caller, byte[] bytes) {
    JsonNode message;
    try {
      message = Json.read("request", bytes);
    } catch (Refusal refusal) {
      return Optional.of(Reply.toUnreadable(new ByteArrayInputStream(bytes), refusal));
    }
    JsonNode id = message.path("id");
    JsonNode method = message.path("method");
    boolean jsonRpc = McpSchema.JSONRPC_VERSION.equals(message.path("jsonrpc").textValue());
    boolean response = message.has("result") || message.has("error");
    if (jsonRpc && (method.isTextual() ? id.isMissingNode() : response)) {
      // With no session, there is nothing that a notification or a response could change.
      return Optional.empty();
    }
    if (!jsonRpc
        || !method.isTextual()
        || method.textValue().isBlank()
        || !(id.isTextual() || id.isInt() || id.isLong())) {
      return Optional.of(
          Reply.toMalformed(
              id,
              ErrorCodes.INVALID_REQUEST,
              "not a JSON-RPC request; send one object, not a batch, with \"jsonrpc\": \"2.0\", a method, and an id that is text or a whole number"));
    }
    Object requestId = id.isTextual() ? id.textValue() : id.numberValue();
    LOG.log(Level.DEBUG, "request {0}: {1}", id, method);
    return Optional.of(
        Reply.of(answer(caller, requestId, method.textValue(), message.path("params"))));
  }

  private JSONRPCResponse answer(Caller caller, Object id, String method, JsonNode params) {
    Object forSdk = params.isObject() ? params : Map.of();
    try {
      if (method.equals(McpSchema.METHOD_TOOLS_CALL)) {
        // The SDK's own answer to an unknown tool would skip the Dispatcher's check and advice.
        forSdk = Map.of("name", dispatcher.find(caller, params.path("name").asText()).name());
      }
      JSONRPCRequest request = new JSONRPCRequest(method, id, forSdk);
      JSONRPCResponse response =
          Objects.requireNonNull(
              server.handleRequest(new Call(caller, params.path("arguments")), request).block());
      // Only its params can fail initialize, which the SDK reports in Jackson's words.
      return response.error() != null && method.equals(McpSchema.METHOD_INITIALIZE)
          ? unfit(id, method)
          : response;
    } catch (Refusal refusal) {
      return invalidParams(id, refusal.getMessage());
    } catch (IllegalArgumentException unreadableParams) {
      LOG.log(Level.DEBUG, "unreadable params", unreadableParams);
      return unfit(id, method);
    }
  }

  private static JSONRPCResponse unfit(Object id, String method) {
    return invalidParams(
        id, "params do not fit " + Choices.quote(method) + "; send those that MCP defines for it");
  }

  private static JSONRPCResponse invalidParams(Object id, String message) {
    return JSONRPCResponse.error(id, new JSONRPCError(ErrorCodes.INVALID_PARAMS, message));
  }
}
