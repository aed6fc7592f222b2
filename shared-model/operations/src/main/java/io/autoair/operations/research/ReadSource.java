package io.autoair.operations.research;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code read_source} tool. */
public interface ReadSource {
  record Input(
      @Doc("A hit's path, or a dotted module, class or function") String path,
      @Doc("Start at this line") @Nullable Integer line,
      @Nullable Integer offset,
      @Nullable Integer limit)
      implements Paged {}

  record Output(
      String path,
      @Doc("The line at which `text` starts") int line,
      String text,
      @Doc("Characters from the line asked for to the end") int total,
      @Nullable Integer nextOffset) {}

  Operation<Input, Output> OPERATION =
      Operation.of("read_source", Input.class, Output.class)
          .description("Reads an installed source file. Use it to see what a class really does.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);
}
