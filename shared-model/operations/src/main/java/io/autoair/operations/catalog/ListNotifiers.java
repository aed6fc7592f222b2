package io.autoair.operations.catalog;

import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import org.jspecify.annotations.Nullable;

/** The notifiers of the catalog. */
public interface ListNotifiers {
  record Input(@Nullable Integer offset, @Nullable Integer limit) implements Paged {}

  Operation<Input, Page<CatalogItem>> OPERATION =
      Operation.paged("list_notifiers", Input.class, CatalogItem.class)
          .description(
              "Lists notifiers. Use one to alert someone: on_failure_callback:"
                  + " {$new: NAME, args: {...}}.")
          .permissions(Permission.BUILDER_USE)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .owner(Owner.ANY);
}
