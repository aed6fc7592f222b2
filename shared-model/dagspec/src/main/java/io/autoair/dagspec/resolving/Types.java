package io.autoair.dagspec.resolving;

import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.ValueType;
import io.autoair.dagspec.catalog.ValueType.Form;
import io.autoair.dagspec.catalog.ValueType.Kind;
import io.autoair.dagspec.model.Value;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Questions about a parameter's type. */
final class Types {
  static final ValueType ASSET =
      new ValueType(List.of(new Form(Kind.INSTANCE, null, List.of(), "airflow.sdk.Asset")));

  private static final List<Kind> COLLECTIONS = List.of(Kind.LIST, Kind.SET, Kind.TUPLE, Kind.ANY);
  private static final Pattern CLASS_PATH = Pattern.compile("[a-z_][\\w.]*\\.[A-Z]\\w*");

  private Types() {}

  static ValueType listOf(ValueType item) {
    return new ValueType(List.of(new Form(Kind.LIST, item, List.of(), null)));
  }

  /** The form that a JSON list takes. */
  static @Nullable Form collection(ValueType type) {
    for (Kind kind : COLLECTIONS) {
      Form form = type.form(kind);
      if (form != null) {
        return form;
      }
    }
    return null;
  }

  static ValueType item(Form form) {
    return Objects.requireNonNullElse(form.item(), ValueType.ANY);
  }

  static Value.Container container(Form form) {
    return switch (form.kind()) {
      case SET -> Value.Container.SET;
      case TUPLE -> Value.Container.TUPLE;
      default -> Value.Container.LIST;
    };
  }

  static boolean isAsset(Form form) {
    return form.kind() == Kind.INSTANCE && className(form).endsWith("Asset");
  }

  /** Airflow takes a plugin's weight strategy by the import path of its class. */
  static boolean takesByPath(Form form, String text) {
    return className(form).equals("PriorityWeightStrategy") && CLASS_PATH.matcher(text).matches();
  }

  /** Whether a value that needs no more conversion is one that the type takes. */
  static boolean fits(Value value, ValueType type) {
    if (value.isUnknown()) {
      return true;
    }
    for (Form form : type.forms()) {
      if (fits(value, form)) {
        return true;
      }
    }
    return false;
  }

  private static boolean fits(Value value, Form form) {
    return switch (form.kind()) {
      case ANY -> true;
      case NONE -> value instanceof Value.None;
      case STRING -> value instanceof Value.Text;
      case INTEGER -> value instanceof Value.Int;
      case NUMBER -> value instanceof Value.Int || value instanceof Value.Real;
      case BOOLEAN -> value instanceof Value.Bool;
      case DATETIME -> value instanceof Value.Moment;
      case TIME -> value instanceof Value.TimeOfDay;
      case DURATION -> value instanceof Value.Span;
      case CHOICE -> value instanceof Value.Text text && form.choices().contains(text.value());
      case LIST, SET, TUPLE ->
          value instanceof Value.Items list
              && list.items().stream().allMatch(item -> fits(item, item(form)));
      case MAP ->
          value instanceof Value.Entries map
              && map.entries().values().stream().allMatch(item -> fits(item, item(form)));
      case CALLABLE ->
          value instanceof Value.Function
              || (value instanceof Value.Instance instance
                  && (instance.type() == null
                      || instance.type().kind() == CatalogClass.Kind.NOTIFIER));
      case INSTANCE -> isInstance(value, form);
    };
  }

  private static boolean isInstance(Value value, Form form) {
    if (value instanceof Value.Instance instance) {
      CatalogClass type = instance.type();
      return type == null || type.isA(className(form)) || (isAsset(form) && type.isA("BaseAsset"));
    }
    return value instanceof Value.AssetCondition
        ? className(form).equals("BaseAsset")
        : value instanceof Value.Asset && isAsset(form);
  }

  private static String className(Form form) {
    String path = Objects.requireNonNullElse(form.className(), "");
    return path.substring(path.lastIndexOf('.') + 1);
  }

  /** The type as a spec's author would write its values. */
  static String describe(ValueType type) {
    return type.forms().stream()
        .filter(form -> form.kind() != Kind.NONE || type.forms().size() == 1)
        .map(Types::describe)
        .distinct()
        .collect(Collectors.joining(" or "));
  }

  private static String describe(Form form) {
    return switch (form.kind()) {
      case ANY -> "any value";
      case NONE -> "null";
      case STRING -> "text";
      case INTEGER -> "a whole number";
      case NUMBER -> "a number";
      case BOOLEAN -> "true or false";
      case DATETIME -> "a date (2026-01-31, or 2026-01-31 06:00)";
      case TIME -> "a time of day (06:00)";
      case DURATION -> "a duration (90s, 5m, 1h30m, 2d, or seconds)";
      case CHOICE -> "one of " + String.join(", ", form.choices());
      case LIST, SET, TUPLE -> "a list";
      case MAP -> "an object";
      case CALLABLE -> "a function ({$function: source}, or {$expr: name} from the preamble)";
      case INSTANCE ->
          isAsset(form)
              ? "an asset ({$asset: uri})"
              : "an instance of " + className(form) + " ({$new: class} or {$expr: source})";
    };
  }
}
