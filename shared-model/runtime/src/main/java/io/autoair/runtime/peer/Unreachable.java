package io.autoair.runtime.peer;

import io.autoair.operations.Refusal;

/** The other service gave no answer of its own. */
public final class Unreachable extends Refusal {
  private static final long serialVersionUID = 1L;

  private final boolean worthRetrying;

  Unreachable(String cause, String fix, boolean worthRetrying) {
    super(Kind.UNAVAILABLE, cause, fix);
    this.worthRetrying = worthRetrying;
  }

  boolean worthRetrying() {
    return worthRetrying;
  }
}
