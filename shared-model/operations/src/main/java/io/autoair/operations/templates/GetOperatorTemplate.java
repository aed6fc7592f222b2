package io.autoair.operations.templates;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code get_operator_template} tool, and the newest version as a resource. */
public interface GetOperatorTemplate {
  record Input(String id, @Doc("The newest when absent") @Nullable Integer version) {}

  record Revision(int version, String author, String at, @Nullable String message) {}

  record Output(
      String id,
      int version,
      @Doc("description, operator, args, locked and inputs") ObjectNode template,
      @Doc("The next save's if_match") String etag,
      @Doc("True when only nodes that pin a version can still use it") boolean deleted,
      @Doc("Up to 20 versions, from this one back") List<Revision> history) {}

  Operation<Input, Output> OPERATION =
      Operation.of("get_operator_template", Input.class, Output.class)
          .description(
              "Reads a template's inputs, presets, etag and history. Use it before you add a template node.")
          .permissions(Permission.BUILDER_USE)
          .features(Feature.TEMPLATES)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .owner(Owner.MAIN);

  Resource RESOURCE =
      new Resource(
              "autoair://templates/{id}",
              "template",
              "An operator template, with its history.",
              Permission.SPEC_READ,
              List.of(Feature.TEMPLATES))
          .ownedBy(Owner.MAIN);
}
