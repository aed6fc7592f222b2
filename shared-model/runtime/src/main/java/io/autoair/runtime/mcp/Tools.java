package io.autoair.runtime.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.autoair.operations.Hint;
import io.autoair.operations.Json;
import io.autoair.operations.Operation;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Masking;
import io.autoair.operations.dispatch.Schemas;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer.StatelessSyncSpecification;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each operation as an MCP tool. */
final class Tools {
  private final Dispatcher dispatcher;

  Tools(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  void addTo(StatelessSyncSpecification server) {
    Schemas schemas = new Schemas();
    for (Operation<?, ?> operation : dispatcher.table().tools()) {
      Tool tool =
          Tool.builder(operation.name(), members(schemas.input(operation)))
              .description(operation.description())
              .outputSchema(members(schemas.output(operation)))
              .annotations(annotations(operation.hints()))
              .build();
      server.toolCall(tool, (context, request) -> call(Call.of(context), request.name()));
    }
    server.addToolFilter(this::visible);
  }

  private boolean visible(McpTransportContext context, Tool tool) {
    Call call = Call.of(context);
    return dispatcher.operations(call.caller()).stream()
        .filter(
            operation -> call.profile() == null || operation.profiles().contains(call.profile()))
        .anyMatch(operation -> operation.name().equals(tool.name()));
  }

  /** Clients read either the text or the structure, so the result is in both, written once. */
  private CallToolResult call(Call call, String name) {
    try {
      String json =
          Masking.run(
              name, () -> Json.write(dispatcher.call(call.caller(), name, call.arguments())));
      return CallToolResult.builder()
          .addTextContent(json)
          .structuredContent(new RawValue(json))
          .build();
    } catch (Refusal refusal) {
      return CallToolResult.builder().addTextContent(refusal.getMessage()).isError(true).build();
    }
  }

  private static ToolAnnotations annotations(List<Hint> hints) {
    return ToolAnnotations.builder()
        .readOnlyHint(hints.contains(Hint.READ_ONLY))
        .destructiveHint(hints.contains(Hint.DESTRUCTIVE))
        .idempotentHint(hints.contains(Hint.IDEMPOTENT))
        .openWorldHint(hints.contains(Hint.OPEN_WORLD))
        .build();
  }

  private static Map<String, Object> members(ObjectNode schema) {
    Map<String, Object> members = new LinkedHashMap<>();
    schema.forEachEntry(members::put);
    return members;
  }
}
