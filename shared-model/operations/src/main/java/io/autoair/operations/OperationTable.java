package io.autoair.operations;

import java.util.List;

/** Everything that AutoAir offers, in the order in which clients see it. */
public record OperationTable(List<Operation<?, ?>> operations, List<Resource> resources) {
  public static OperationTable all() {
    return new OperationTable(allOperations(), allResources());
  }

  private static List<Operation<?, ?>> allOperations() {
    return List.of(
        // Catalog

        // Specs

        // Saved DAGs

        );
  }

  private static List<Resource> allResources() {
    return List.of(
        // Catalog

        // Saved DAGs

        );
  }
}
