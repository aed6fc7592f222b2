package io.autoair.operations.templates;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.dags.WriteInput;
import org.jspecify.annotations.Nullable;

/** The {@code save_operator_template} tool. */
public interface SaveOperatorTemplate {
  record Input(
      String id,
      @Doc(
              "{description, operator, args, locked: [names], inputs: {name: {type, default, enum, pattern}}}."
                  + " args use {$input: name} or '{{ inputs.name }}'")
          JsonNode template,
      @Doc(WriteInput.CONFIRM) boolean confirm,
      @Doc("The current etag, for a new version") @Nullable String ifMatch,
      @Nullable String message) {}

  Operation<Input, TemplateResult> OPERATION =
      Operation.of("save_operator_template", Input.class, TemplateResult.class)
          .description(
              "Validates and publishes a version of an operator template. Use it first without confirm.")
          .permissions(Permission.TEMPLATE_WRITE)
          .features(Feature.TEMPLATES)
          .hints(Hint.IDEMPOTENT)
          .owner(Owner.MAIN);
}
