package io.autoair.dagspec.model;

import io.autoair.dagspec.finding.SpecPath;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Dynamic mapping: {@code expand}'s arguments, or else the value of {@code expand_kwargs}. */
public record Mapping(
    SpecPath path, Map<String, Argument> expand, @Nullable Argument expandKwargs) {
  public void walk(BiConsumer<Value, SpecPath> visitor) {
    expand.values().forEach(argument -> argument.walk(visitor));
    if (expandKwargs != null) {
      expandKwargs.walk(visitor);
    }
  }
}
