package io.autoair.dagspec.python;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** One parameter in a function's signature. */
public record FunctionParameter(Syntax syntax) {
  /** As in Python's {@code inspect.Parameter}. */
  public enum Kind {
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_POSITIONAL,
    KEYWORD_ONLY,
    VAR_KEYWORD
  }

  /** The parameters of a function or lambda. */
  public static List<FunctionParameter> allOf(Syntax function) {
    Syntax group = function.child(1);
    FunctionParameter[] parameters = new FunctionParameter[group.size()];
    Arrays.setAll(parameters, i -> new FunctionParameter(group.child(i)));
    return List.of(parameters);
  }

  public String name() {
    return syntax.name();
  }

  public Kind kind() {
    return Objects.requireNonNull(syntax.parameterKind);
  }

  public Syntax defaultValue() {
    return syntax.child(1);
  }

  public boolean hasDefault() {
    return defaultValue().isPresent();
  }

  public boolean takesPosition() {
    return kind() == Kind.POSITIONAL_ONLY || kind() == Kind.POSITIONAL_OR_KEYWORD;
  }

  public boolean takesKeyword() {
    return kind() == Kind.KEYWORD_ONLY || kind() == Kind.POSITIONAL_OR_KEYWORD;
  }

  public boolean isRequired() {
    return !hasDefault() && (takesPosition() || takesKeyword());
  }
}
