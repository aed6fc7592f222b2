package io.autoair.operations.research;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code list_installed_packages} tool. */
public interface ListInstalledPackages {
  record Input(
      @Doc("Part of a name") @Nullable String query,
      @Nullable Integer offset,
      @Nullable Integer limit)
      implements Paged {}

  record Item(String name, String version, String summary) {}

  Operation<Input, Page<Item>> OPERATION =
      Operation.paged("list_installed_packages", Input.class, Item.class)
          .description(
              "Lists the Python packages of the Airflow environment. Use it before importing one.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);
}
