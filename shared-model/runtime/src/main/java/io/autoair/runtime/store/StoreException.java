package io.autoair.runtime.store;

import org.jspecify.annotations.Nullable;

/** The store cannot be reached, read or written. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
