package io.autoair.runtime.mcp;

import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.Resource;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Masking;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer.StatelessSyncSpecification;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncResourceTemplateSpecification;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceResult;
import io.modelcontextprotocol.spec.McpSchema.TextResourceContents;
import java.util.List;

/** The table's resources as MCP's resources and resource templates. */
final class Resources {
  private static final String JSON = "application/json";

  private final Dispatcher dispatcher;

  Resources(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  void addTo(StatelessSyncSpecification server) {
    for (Resource resource : dispatcher.table().resources()) {
      if (!dispatcher.policy().features().containsAll(resource.features())) {
        continue;
      }
      if (resource.isTemplate()) {
        var template =
            McpSchema.ResourceTemplate.builder(resource.uri(), resource.name())
                .description(resource.description())
                .mimeType(JSON);
        server.resourceTemplates(
            new SyncResourceTemplateSpecification(template.build(), this::read));
      } else {
        var fixed =
            McpSchema.Resource.builder(resource.uri(), resource.name())
                .description(resource.description())
                .mimeType(JSON);
        server.resources(new SyncResourceSpecification(fixed.build(), this::read));
      }
    }
  }

  private ReadResourceResult read(McpTransportContext context, ReadResourceRequest request) {
    String uri = request.uri();
    try {
      String json =
          Masking.run(
              "reading a resource",
              () -> Json.write(dispatcher.read(Call.of(context).caller(), uri)));
      return ReadResourceResult.builder(
              List.of(TextResourceContents.builder(uri, json).mimeType(JSON).build()))
          .build();
    } catch (Refusal refusal) {
      int code =
          switch (refusal.kind()) {
            case NOT_FOUND -> ErrorCodes.RESOURCE_NOT_FOUND;
            case INTERNAL, UNAVAILABLE -> ErrorCodes.INTERNAL_ERROR;
            case BAD_INPUT, UNAUTHENTICATED, FORBIDDEN, TOO_LARGE -> ErrorCodes.INVALID_PARAMS;
          };
      throw McpError.builder(code).message(refusal.getMessage()).build();
    }
  }
}
