package io.autoair.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Profile;
import io.modelcontextprotocol.common.McpTransportContext;
import org.jspecify.annotations.Nullable;

/**
 * What travels beside a request, past the SDK, to a tool. The arguments do because the SDK would
 * copy them into maps, and a spec's tree can be megabytes.
 */
record Call(Caller caller, JsonNode arguments, @Nullable Profile profile)
    implements McpTransportContext {
  static Call of(McpTransportContext context) {
    return (Call) context.get(KEY);
  }

  @Override
  public Object get(String key) {
    return this;
  }
}
