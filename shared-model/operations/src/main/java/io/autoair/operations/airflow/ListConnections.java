package io.autoair.operations.airflow;

import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code list_connections} tool. */
public interface ListConnections {
  record Item(String connId, String connType, @Nullable String description) {}

  Operation<NameQuery, Page<Item>> OPERATION =
      Operation.paged("list_connections", NameQuery.class, Item.class)
          .description(
              "Lists the ids and types of Airflow's connections, never their values. Use it to choose a conn_id.")
          .permissions(Permission.AIRFLOW_READ)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT, Hint.OPEN_WORLD)
          .profiles(Profile.AUTHOR, Profile.OPERATE)
          .owner(Owner.MAIN);
}
