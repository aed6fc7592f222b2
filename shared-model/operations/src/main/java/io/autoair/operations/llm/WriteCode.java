package io.autoair.operations.llm;

import com.fasterxml.jackson.annotation.JsonValue;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The {@code write_code} tool. */
public interface WriteCode {
  enum Kind {
    TASK_BODY,
    INLINE_FUNCTION,
    BASH,
    SQL,
    OPERATOR_CONFIG,
    CUSTOM_OPERATOR,
    SPEC;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record Input(
      Kind kind,
      @Doc("What it must do") String prompt,
      @Doc("Code to revise") @Nullable String code) {}

  Operation<Input, Written> OPERATION =
      Operation.of("write_code", Input.class, Written.class)
          .description(
              "Has AutoAir's own model write one piece of a DAG, then validates and repairs it. Use it for a task's code or arguments. Nothing is run.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.OPEN_WORLD)
          .owner(Owner.AI);
}
