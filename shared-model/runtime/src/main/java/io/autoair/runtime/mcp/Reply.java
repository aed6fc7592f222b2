package io.autoair.runtime.mcp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** One JSON-RPC response, ready to send. */
public final class Reply {
  private static final int DEEPEST_SEARCH = 100_000;

  private final byte[] json;
  private final boolean malformed;

  private Reply(Object message, boolean malformed) {
    try {
      this.json = Json.MAPPER.writeValueAsBytes(message);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
    this.malformed = malformed;
  }

  static Reply of(McpSchema.JSONRPCResponse response) {
    return new Reply(response, false);
  }

  /** The SDK's response type has no room for the null id that these may need. */
  static Reply toMalformed(JsonNode id, int code, String message) {
    ObjectNode response = Json.MAPPER.createObjectNode().put("jsonrpc", McpSchema.JSONRPC_VERSION);
    response.set("id", id.isTextual() || id.isNumber() ? id : NullNode.instance);
    response.putObject("error").put("code", code).put("message", message);
    return new Reply(response, true);
  }

  /** Without the request's id a client could not tell which call failed, and would wait on. */
  static Reply toUnreadable(InputStream request, Refusal refusal) {
    return toMalformed(findId(request), McpSchema.ErrorCodes.PARSE_ERROR, refusal.getMessage());
  }

  /** For a request that got no further. Empty for a message that has no id to answer. */
  public static Optional<Reply> toUnanswered(byte[] request, Refusal refusal) {
    return Optional.of(findId(new ByteArrayInputStream(request)))
        .filter(id -> !id.isNull())
        .map(id -> toMalformed(id, McpSchema.ErrorCodes.INTERNAL_ERROR, refusal.getMessage()));
  }

  public byte[] json() {
    return json;
  }

  /** Whether the request was not a JSON-RPC message at all. */
  public boolean malformed() {
    return malformed;
  }

  private static JsonNode findId(InputStream request) {
    JsonFactory lenient =
        JsonFactory.builder()
            .streamReadConstraints(
                StreamReadConstraints.builder().maxNestingDepth(DEEPEST_SEARCH).build())
            .build();
    try (JsonParser parser = lenient.createParser(request)) {
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        JsonToken value = parser.nextToken();
        if (key.equals("id") && value == JsonToken.VALUE_STRING) {
          return Json.MAPPER.getNodeFactory().textNode(parser.getText());
        } else if (key.equals("id") && value == JsonToken.VALUE_NUMBER_INT) {
          return Json.MAPPER.getNodeFactory().numberNode(parser.getLongValue());
        }
        parser.skipChildren();
      }
      return NullNode.instance;
    } catch (IOException brokenBeforeTheId) {
      return NullNode.instance;
    }
  }
}
