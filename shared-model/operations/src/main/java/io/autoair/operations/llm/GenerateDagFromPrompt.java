package io.autoair.operations.llm;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;

/** The {@code generate_dag_from_prompt} tool. */
public interface GenerateDagFromPrompt {
  record Input(@Doc("What the DAG must do, and when") String prompt) {}

  Operation<Input, Written> OPERATION =
      Operation.of("generate_dag_from_prompt", Input.class, Written.class)
          .description(
              "Has AutoAir's own model write a spec, then validates and repairs it. Use it when you would not write the spec yourself. Nothing is saved: it returns a draft.")
          .permissions(Permission.AI_USE)
          .features(Feature.AI)
          .hints(Hint.READ_ONLY, Hint.OPEN_WORLD)
          .owner(Owner.AI);
}
