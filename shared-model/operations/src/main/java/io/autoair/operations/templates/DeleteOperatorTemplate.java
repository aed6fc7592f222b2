package io.autoair.operations.templates;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.dags.WriteInput;
import org.jspecify.annotations.Nullable;

/** The {@code delete_operator_template} tool. */
public interface DeleteOperatorTemplate {
  record Input(
      String id,
      @Doc(WriteInput.CONFIRM) boolean confirm,
      @Nullable String ifMatch,
      @Doc("Also when DAGs use it") boolean force) {}

  Operation<Input, TemplateResult> OPERATION =
      Operation.of("delete_operator_template", Input.class, TemplateResult.class)
          .description(
              "Withdraws an operator template. Use it first without confirm, to see where it is used.")
          .permissions(Permission.TEMPLATE_WRITE)
          .features(Feature.TEMPLATES)
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .owner(Owner.MAIN);
}
