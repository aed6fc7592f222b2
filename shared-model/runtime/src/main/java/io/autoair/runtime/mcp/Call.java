package io.autoair.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Caller;
import io.modelcontextprotocol.common.McpTransportContext;

/**
 * What travels beside a request, past the SDK, to a tool. The arguments do because the SDK would
 * copy them into maps, and a spec's tree can be megabytes.
 */
record Call(Caller caller, JsonNode arguments) implements McpTransportContext {
  static Call of(McpTransportContext context) {
    return (Call) context.get(KEY);
  }

  @Override
  public Object get(String key) {
    return this;
  }
}
