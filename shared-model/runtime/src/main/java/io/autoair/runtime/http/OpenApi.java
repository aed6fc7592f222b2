package io.autoair.runtime.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Json;
import io.autoair.operations.Operation;
import io.autoair.operations.OperationTable;
import io.autoair.operations.dispatch.Schemas;
import io.autoair.runtime.Product;

/** The operation table as an OpenAPI document. */
final class OpenApi {
  private OpenApi() {}

  static ObjectNode of(OperationTable table) {
    ObjectNode document = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
    document.putObject("info").put("title", "AutoAir").put("version", Product.VERSION);
    document
        .withObject("/components/securitySchemes/token")
        .put("type", "http")
        .put("scheme", "bearer");
    document.putArray("security").addObject().putArray("token");
    ObjectNode refusal = Json.MAPPER.createObjectNode().put("type", "object");
    refusal.withObject("/properties/error").put("type", "string");

    Schemas schemas = new Schemas();
    ObjectNode paths = document.putObject("paths");
    for (Operation<?, ?> operation : table.operations()) {
      ObjectNode post = paths.putObject(Routes.OPERATIONS + operation.name()).putObject("post");
      post.put("operationId", operation.name()).put("description", operation.description());
      post.set("requestBody", body("The arguments", schemas.input(operation)));
      ObjectNode responses = post.putObject("responses");
      responses.set("200", body("The result", schemas.output(operation)));
      responses.set("default", body("A refusal, with its cause and the next step", refusal));
    }
    return document;
  }

  private static ObjectNode body(String description, ObjectNode schema) {
    ObjectNode body = Json.MAPPER.createObjectNode().put("description", description);
    body.putObject("content").putObject(Answer.JSON).set("schema", schema);
    return body;
  }
}
