package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.python.FunctionParameter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a call's arguments meet a function's parameters.
 *
 * @param missing the required parameters that get nothing
 * @param unknown the keywords that no parameter takes
 * @param repeated the keywords whose parameter is already filled by position
 * @param surplus how many positional arguments have no parameter
 */
record Binding(
    List<FunctionParameter> missing, List<String> unknown, List<String> repeated, int surplus) {
  static Binding of(List<FunctionParameter> parameters, int positional, Set<String> keywords) {
    List<FunctionParameter> missing = new ArrayList<>();
    List<String> repeated = new ArrayList<>();
    Set<String> unknown = new LinkedHashSet<>(keywords);
    int left = positional;
    for (FunctionParameter parameter : parameters) {
      boolean named = parameter.takesKeyword() && unknown.remove(parameter.name());
      if (parameter.kind() == FunctionParameter.Kind.VAR_POSITIONAL) {
        left = 0;
      } else if (parameter.kind() == FunctionParameter.Kind.VAR_KEYWORD) {
        unknown.clear();
      } else if (parameter.takesPosition() && left > 0) {
        left--;
        if (named) {
          repeated.add(parameter.name());
        }
      } else if (!named && parameter.isRequired()) {
        missing.add(parameter);
      }
    }
    return new Binding(missing, List.copyOf(unknown), repeated, left);
  }

  /** What is wrong, as words that follow the function's name; null when the call fits. */
  @Nullable String mistake() {
    if (!unknown.isEmpty()) {
      return "has no parameter '" + unknown.get(0) + "'";
    } else if (!repeated.isEmpty()) {
      return "gets '" + repeated.get(0) + "' both by position and by name";
    } else if (!missing.isEmpty()) {
      return "needs a value for '" + missing.get(0).name() + "'";
    }
    return surplus == 0
        ? null
        : "gets "
            + surplus
            + " more positional argument"
            + (surplus == 1 ? "" : "s")
            + " than it takes";
  }
}
