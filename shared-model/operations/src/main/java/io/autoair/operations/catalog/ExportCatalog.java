package io.autoair.operations.catalog;

import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Route;
import org.jspecify.annotations.Nullable;

/** How an AI service gets the catalog that the main service validates against. */
public interface ExportCatalog {
  record Input(@Doc("The hash of the copy that you have") @Nullable String knownHash) {}

  record Output(
      String hash,
      @Doc("As `autoair catalog` prints it; absent when your copy is current")
          @Nullable String catalog) {}

  Operation<Input, Output> OPERATION =
      Operation.of("export_catalog", Input.class, Output.class)
          .description("Gives this server's whole catalog, unless you have it already.")
          .permissions(Permission.BUILDER_USE)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .route(Route.Method.POST, "/api/operations/catalog/export")
          .owner(Owner.MAIN);
}
