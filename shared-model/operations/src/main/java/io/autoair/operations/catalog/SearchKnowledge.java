package io.autoair.operations.catalog;

import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** Ranked search over everything that helps to write a spec. */
public interface SearchKnowledge {
  record Input(
      @Doc("What you want to do, in words") String query,
      @Nullable Integer offset,
      @Nullable Integer limit)
      implements Paged {}

  record Hit(
      @Doc("operator, sensor, decorator, notifier, timetable, other, node_kind, guide or dag")
          String kind,
      String name,
      String summary,
      @Doc("The tool that gives the details") String readWith) {}

  Operation<Input, Page<Hit>> OPERATION =
      Operation.paged("search_knowledge", Input.class, Hit.class)
          .description(
              "Searches operators, decorators, timetables, node kinds, guides and saved DAGs, best match"
                  + " first. Use it first, when you know the job but not what does it.")
          .permissions(Permission.BUILDER_USE)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR, Profile.RESEARCH)
          // One ranking covers the saved DAGs too.
          .owner(Owner.MAIN);
}
