package io.autoair.operations.catalog;

import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.Resource;
import org.jspecify.annotations.Nullable;

/** The classes and decorators of the catalog. */
public interface ListOperators {
  record Input(
      @Doc("Words or part of a name") @Nullable String query,
      @Doc("Operators, sensors and decorators when absent") CatalogClass.@Nullable Kind kind,
      @Doc("Part of a provider's name") @Nullable String provider,
      @Nullable Integer offset,
      @Nullable Integer limit)
      implements Paged {}

  Operation<Input, Page<CatalogItem>> OPERATION =
      Operation.paged("list_operators", Input.class, CatalogItem.class)
          .description(
              "Lists this Airflow's operators, sensors and task decorators; with a query, best"
                  + " match first. Use it to pick a node's operator.")
          .permissions(Permission.BUILDER_USE)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR, Profile.RESEARCH)
          .owner(Owner.ANY);

  Resource RESOURCE =
      new Resource(
          "autoair://operators",
          "operators",
          "Every class and decorator in the catalog, and the Airflow that it describes.",
          Permission.BUILDER_USE);
}
