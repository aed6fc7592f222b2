package io.autoair.operations;

import org.jspecify.annotations.Nullable;

/** An input record whose result comes in pages. A limit of 0 asks for all that is left. */
public interface Paged {
  @Nullable Integer offset();

  @Nullable Integer limit();
}
