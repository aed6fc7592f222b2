package io.autoair.operations.knowledge;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import org.jspecify.annotations.Nullable;

/** The {@code kb_status} tool. */
public interface KbStatus {
  record Input() {}

  record Output(
      @Doc("The release whose documents these are") String version,
      @Doc("Enabled documents") int documents,
      int sections,
      int added,
      int replaced,
      int disabled,
      @Doc("Set when the overrides could not be read") @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("kb_status", Input.class, Output.class)
          .description(
              "Counts the knowledge base's documents and overrides. Use it when one seems missing.")
          .permissions(Permission.AI_USE)
          .features(Feature.KB)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.RESEARCH)
          .owner(Owner.AI);
}
