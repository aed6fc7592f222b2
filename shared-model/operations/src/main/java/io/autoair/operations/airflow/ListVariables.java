package io.autoair.operations.airflow;

import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code list_variables} tool. */
public interface ListVariables {
  record Item(String key, @Nullable String description) {}

  Operation<NameQuery, Page<Item>> OPERATION =
      Operation.paged("list_variables", NameQuery.class, Item.class)
          .description(
              "Lists the keys of Airflow's variables, never their values. Use it before a DAG reads one.")
          .permissions(Permission.AIRFLOW_READ)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT, Hint.OPEN_WORLD)
          .profiles(Profile.OPERATE)
          .owner(Owner.MAIN);
}
