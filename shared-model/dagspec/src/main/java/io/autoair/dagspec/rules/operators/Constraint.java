package io.autoair.dagspec.rules.operators;

import io.autoair.dagspec.model.Argument;
import java.util.List;

/** One kind of row in {@code constraints.tsv}. */
@FunctionalInterface
interface Constraint {
  /** Checks an argument that is given and is not null, by the row's further operands. */
  void check(Call call, Argument argument, List<String> operands);
}
