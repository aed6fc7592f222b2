package io.autoair.operations.knowledge;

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

/** The {@code kb_search} tool. */
public interface KbSearch {
  record Input(
      @Doc("A question, or a section's name") String query,
      @Doc("Only in this document") @Nullable String source,
      @Nullable Integer offset,
      @Nullable Integer limit)
      implements Paged {}

  record Hit(String name, String source, String title, String text) {}

  Operation<Input, Page<Hit>> OPERATION =
      Operation.paged("kb_search", Input.class, Hit.class)
          .description(
              "Searches AutoAir's manual and its guides to writing Airflow 3 DAGs, and returns the"
                  + " best sections. Use it for how and why questions.")
          .permissions(Permission.AI_USE)
          .features(Feature.KB)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR, Profile.RESEARCH)
          .owner(Owner.AI);
}
