package io.autoair.runtime.catalog;

import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.Parameter;
import io.autoair.dagspec.catalog.ValueType;
import io.autoair.operations.catalog.CatalogItem;
import io.autoair.operations.catalog.GetOperatorSchema.Argument;
import io.autoair.operations.catalog.GetOperatorSchema.Output;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Describes one entry of the catalog in a spec's terms. */
final class OperatorSchema {
  private OperatorSchema() {}

  static Output of(CatalogClass type, CatalogItem item, boolean includeInherited) {
    List<Argument> arguments = new ArrayList<>();
    for (Parameter parameter : type.parameters().values()) {
      if (includeInherited || !Listing.isCommon(type, parameter)) {
        arguments.add(
            new Argument(
                parameter.name(),
                words(parameter.type()),
                parameter.required(),
                parameter.defaultValue(),
                type.templateFields().contains(parameter.name()),
                parameter.declaredBy().equals(type.name()) ? null : parameter.declaredBy()));
      }
    }
    return new Output(
        item.name(),
        item.path(),
        item.kind(),
        item.provider(),
        item.summary(),
        usage(type, item),
        arguments,
        type.templateExtensions(),
        note(type, type.parameters().size() - arguments.size()));
  }

  private static @Nullable String note(CatalogClass type, int leftOut) {
    List<String> notes = new ArrayList<>();
    if (leftOut > 0) {
      notes.add(
          leftOut
              + " arguments of every task (retries, trigger_rule, pool, callbacks, ...) are left"
              + " out; include_inherited lists them.");
    }
    if (type.acceptsAnyKeyword()) {
      notes.add("It may take other keywords too.");
    }
    return notes.isEmpty() ? null : String.join(" ", notes);
  }

  private static String usage(CatalogClass type, CatalogItem item) {
    String args =
        item.required().isEmpty()
            ? ""
            : item.required().stream()
                .map(name -> name + ": ...")
                .collect(Collectors.joining(", ", ", args: {", "}"));
    String instance = "{$new: " + item.name() + args + "}";
    return switch (type.kind()) {
      case OPERATOR, SENSOR -> "{id: ..., operator: " + item.name() + args + "}";
      case DECORATOR ->
          "{id: ..., kind: python, decorator: " + type.name() + ", code: ..." + args + "}";
      case NOTIFIER -> "on_failure_callback: " + instance;
      case TIMETABLE -> "schedule: " + instance;
      case OTHER ->
          switch (type.name()) {
            case "DAG" -> "{dag_id: ..., nodes: [...]}";
            case "TaskGroup" -> "{id: ..., kind: group, args: {...}}";
            case "BaseOperator" -> "default_args: {...}, or any task's args";
            default -> instance;
          };
    };
  }

  private static String words(ValueType type) {
    return type.forms().stream()
        .sorted(Comparator.comparing(form -> form.kind() == ValueType.Kind.NONE))
        .map(OperatorSchema::words)
        .distinct()
        .collect(Collectors.joining(" | "));
  }

  private static String words(ValueType.Form form) {
    ValueType item = form.item();
    String items = item == null || item.equals(ValueType.ANY) ? "" : "<" + words(item) + ">";
    return switch (form.kind()) {
      case NONE -> "null";
      case CHOICE -> "'" + String.join("' | '", form.choices()) + "'";
      case LIST, SET, TUPLE -> "list" + items;
      case MAP -> "map" + items;
      case CALLABLE -> "$function";
      case INSTANCE -> String.valueOf(form.className()).replaceFirst(".*\\.", "");
      default -> form.kind().name().toLowerCase(Locale.ROOT);
    };
  }
}
