package io.autoair.operations;

import io.autoair.operations.catalog.GetDagspecSchema;
import io.autoair.operations.catalog.GetOperatorSchema;
import io.autoair.operations.catalog.ListNodeKinds;
import io.autoair.operations.catalog.ListNotifiers;
import io.autoair.operations.catalog.ListOperators;
import io.autoair.operations.catalog.SearchKnowledge;
import java.util.List;

/** Everything that AutoAir offers, in the order in which clients see it. */
public record OperationTable(List<Operation<?, ?>> operations, List<Resource> resources) {
  public static OperationTable all() {
    return new OperationTable(allOperations(), allResources());
  }

  private static List<Operation<?, ?>> allOperations() {
    return List.of(
        // Catalog
        SearchKnowledge.OPERATION,
        ListOperators.OPERATION,
        GetOperatorSchema.OPERATION,
        GetDagspecSchema.OPERATION,
        ListNodeKinds.OPERATION,
        ListNotifiers.OPERATION

        // Specs

        // Saved DAGs

        );
  }

  private static List<Resource> allResources() {
    return List.of(
        // Catalog
        GetDagspecSchema.RESOURCE, ListOperators.RESOURCE, GetOperatorSchema.RESOURCE

        // Saved DAGs

        );
  }
}
