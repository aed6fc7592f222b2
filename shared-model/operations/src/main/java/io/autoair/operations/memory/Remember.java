package io.autoair.operations.memory;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code remember} tool. */
public interface Remember {
  record Input(
      String text,
      @Doc("Default user; the others need admin:config") Memory.@Nullable Scope scope) {}

  Operation<Input, Memory> OPERATION =
      Operation.of("remember", Input.class, Memory.class)
          .description(
              "Keeps one short convention or preference for later conversations, never a"
                  + " credential. Use it when the user asks you to remember something.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.IDEMPOTENT)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);
}
