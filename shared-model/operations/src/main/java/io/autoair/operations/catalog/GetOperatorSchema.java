package io.autoair.operations.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.autoair.operations.Doc;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Permission;
import io.autoair.operations.Profile;
import io.autoair.operations.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one class or decorator. */
public interface GetOperatorSchema {
  record Input(
      @Doc("A class name, an import path, or a decorator such as @task.branch") String operator,
      @Doc("Also list the arguments that every task inherits") boolean includeInherited) {}

  record Argument(
      String name,
      String type,
      boolean required,
      @JsonProperty("default") @Doc("In Python's spelling") @Nullable String defaultValue,
      @Doc("Whether Jinja in it is rendered") boolean templated,
      @Doc("The ancestor that declares it") @Nullable String inheritedFrom) {}

  record Output(
      String name,
      String path,
      String kind,
      String provider,
      @Nullable String summary,
      @Doc("How a spec uses it") String usage,
      List<Argument> parameters,
      @Doc("Templated text with such an ending is read as a file name") List<String> templateExt,
      @Nullable String note) {}

  Operation<Input, Output> OPERATION =
      Operation.of("get_operator_schema", Input.class, Output.class)
          .description(
              "Gives the arguments of an operator, sensor, decorator, notifier, timetable or DAG:"
                  + " type, default, required and templated. Use it before you write a node's args.")
          .permissions(Permission.BUILDER_USE)
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .profiles(Profile.AUTHOR, Profile.RESEARCH)
          .owner(Owner.ANY);

  Resource RESOURCE =
      new Resource(
          "autoair://operators/{fqn}/schema",
          "operator-schema",
          "All the arguments of one class or decorator.",
          Permission.BUILDER_USE);
}
