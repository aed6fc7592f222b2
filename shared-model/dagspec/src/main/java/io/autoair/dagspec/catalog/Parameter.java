package io.autoair.dagspec.catalog;

import org.jspecify.annotations.Nullable;

/**
 * One keyword of a class.
 *
 * @param defaultValue Python's spelling of the default
 * @param declaredBy the short name of the class that declares it
 * @param mappable whether {@code expand} accepts it
 * @param variadic whether it is a {@code *name} parameter, whose list is passed by position
 */
public record Parameter(
    String name,
    ValueType type,
    boolean required,
    @Nullable String defaultValue,
    String declaredBy,
    boolean mappable,
    boolean variadic) {

  Parameter asOptional() {
    return new Parameter(name, type, false, defaultValue, declaredBy, mappable, variadic);
  }
}
