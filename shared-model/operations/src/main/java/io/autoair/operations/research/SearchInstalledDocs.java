package io.autoair.operations.research;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code search_installed_docs} tool. */
public interface SearchInstalledDocs {
  record Input(
      @Doc("Words, a name or an error message") String query,
      @Doc("Only under this import path") @Nullable String module,
      @Nullable Integer offset,
      @Nullable Integer limit)
      implements Paged {}

  record Hit(String name, String path, int line, String summary) {}

  record Output(
      List<Hit> items,
      int offset,
      int limit,
      @Nullable Integer nextOffset,
      int total,
      @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("search_installed_docs", Input.class, Output.class)
          .description(
              "Searches the docs and source of the installed Airflow, providers and libraries. Use"
                  + " it for what the catalog lacks, such as hooks, then read_source.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);
}
