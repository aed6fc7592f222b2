package io.autoair.dagspec.catalog;

import java.util.List;
import java.util.Map;

/**
 * A class or task decorator that a spec can use.
 *
 * @param name the short name; for a decorator its attribute of {@code task}, such as {@code branch}
 * @param path the import path that generated code uses
 * @param aliases other import paths of the same class
 * @param bases the paths of all its ancestors
 * @param parameters every keyword that it accepts, inherited ones too, its own first
 * @param acceptsAnyKeyword whether keywords outside {@code parameters} may be valid
 */
public record CatalogClass(
    String name,
    String path,
    Kind kind,
    String provider,
    List<String> aliases,
    List<String> bases,
    Map<String, Parameter> parameters,
    boolean acceptsAnyKeyword,
    List<String> templateFields,
    List<String> templateExtensions) {

  /** What a class is for. {@code OTHER} holds DAG, TaskGroup, BaseOperator, Param and assets. */
  public enum Kind {
    OPERATOR,
    SENSOR,
    NOTIFIER,
    TIMETABLE,
    DECORATOR,
    OTHER
  }

  /** Whether this is the class with that short name, or derives from it. */
  public boolean isA(String shortName) {
    if (name.equals(shortName)) {
      return true;
    }
    for (String base : bases) {
      if (base.endsWith(shortName)
          && base.lastIndexOf('.') == base.length() - shortName.length() - 1) {
        return true;
      }
    }
    return false;
  }
}
