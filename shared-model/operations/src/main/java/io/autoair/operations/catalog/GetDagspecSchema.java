package io.autoair.operations.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Resource;

/** The JSON Schema of a spec. */
public interface GetDagspecSchema {
  record Input() {}

  record Output(JsonNode schema) {}

  Operation<Input, Output> OPERATION =
      Operation.of("get_dagspec_schema", Input.class, Output.class)
          .description(
              "Gives the JSON Schema of a DagSpec: top-level keys, node keys and value tags. Use it"
                  + " when list_node_kinds' examples leave a question open.")
          .permissions(Permission.BUILDER_USE)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .owner(Owner.ANY);

  Resource RESOURCE =
      new Resource(
          "autoair://schema/dagspec",
          "dagspec-schema",
          "The JSON Schema of a DagSpec.",
          Permission.BUILDER_USE);
}
