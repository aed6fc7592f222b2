package io.autoair.operations.memory;

import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code list_memories} tool, and its first page as a resource. */
public interface ListMemories {
  record Input(Memory.@Nullable Scope scope, @Nullable Integer offset, @Nullable Integer limit)
      implements Paged {}

  Operation<Input, Page<Memory>> OPERATION =
      Operation.paged("list_memories", Input.class, Memory.class)
          .description(
              "Lists the conventions and preferences kept for you, your team and everyone. Use it"
                  + " before writing a DAG.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR, Profile.RESEARCH)
          .owner(Owner.AI);

  Resource RESOURCE =
      new Resource(
              "autoair://memory",
              "memory",
              "Your conventions and preferences: the first page of list_memories.",
              Permission.BUILDER_USE,
              List.of(Feature.AI))
          .ownedBy(Owner.AI);
}
