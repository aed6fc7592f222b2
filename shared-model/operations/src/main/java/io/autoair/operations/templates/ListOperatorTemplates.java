package io.autoair.operations.templates;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Paged;
import io.autoair.operations.Permission;
import io.autoair.operations.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code list_operator_templates} tool, and its first page as a resource. */
public interface ListOperatorTemplates {
  record Input(@Nullable Integer offset, @Nullable Integer limit) implements Paged {}

  record Item(
      String id,
      @Doc("The newest") int version,
      String operator,
      @Doc("Its first 200 characters") String description,
      List<String> inputs) {}

  Operation<Input, Page<Item>> OPERATION =
      Operation.paged("list_operator_templates", Input.class, Item.class)
          .description(
              "Lists your organisation's preset operators. Use one in a node of kind template.")
          .permissions(Permission.BUILDER_USE)
          .features(Feature.TEMPLATES)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .owner(Owner.MAIN);

  Resource RESOURCE =
      new Resource(
              "autoair://templates",
              "templates",
              "The first page of list_operator_templates.",
              Permission.SPEC_READ,
              List.of(Feature.TEMPLATES))
          .ownedBy(Owner.MAIN);
}
