package io.autoair.dagspec.rules.operators;

import io.autoair.dagspec.model.Check;
import java.util.List;

/** The checks of this package. */
public final class OperatorChecks {
  private OperatorChecks() {}

  public static List<Check> all() {
    return List.of(new ConstraintCheck());
  }
}
