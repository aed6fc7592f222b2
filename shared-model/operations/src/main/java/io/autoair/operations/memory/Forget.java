package io.autoair.operations.memory;

import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;

/** The {@code forget} tool. */
public interface Forget {
  record Input(String id) {}

  Operation<Input, Memory> OPERATION =
      Operation.of("forget", Input.class, Memory.class)
          .description(
              "Deletes a memory by its id from list_memories. Use it when one no longer holds. A"
                  + " team or global one needs admin:config.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);
}
