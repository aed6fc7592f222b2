package io.autoair.dagspec.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a parameter accepts: any one of its forms. */
public record ValueType(List<Form> forms) {
  public static final ValueType ANY = of(Kind.ANY);

  /** The shapes that a value can take. */
  public enum Kind {
    ANY,
    NONE,
    STRING,
    INTEGER,
    NUMBER,
    BOOLEAN,
    DATETIME,
    TIME,
    DURATION,
    /** One of a fixed set of strings: a {@code Literal}, or an enum. */
    CHOICE,
    /** Any sequence, collection or iterable that a Python list satisfies. */
    LIST,
    SET,
    TUPLE,
    MAP,
    CALLABLE,
    INSTANCE
  }

  /**
   * One shape.
   *
   * @param item the type of a list's, set's or tuple's items, or of a map's values
   * @param choices the values of a choice; with a {@code className}, the names of its members
   * @param className the import path of an instance's class, or of a choice's enum when Airflow
   *     needs the member and not its plain value
   */
  public record Form(
      Kind kind, @Nullable ValueType item, List<String> choices, @Nullable String className) {}

  public static ValueType of(Kind kind) {
    return new ValueType(List.of(new Form(kind, null, List.of(), null)));
  }

  /** The first form of this kind. */
  public @Nullable Form form(Kind kind) {
    for (Form form : forms) {
      if (form.kind() == kind) {
        return form;
      }
    }
    return null;
  }

  public boolean allows(Kind kind) {
    return form(kind) != null;
  }
}
