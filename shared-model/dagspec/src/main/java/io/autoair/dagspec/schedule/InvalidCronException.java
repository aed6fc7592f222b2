package io.autoair.dagspec.schedule;

import org.jspecify.annotations.Nullable;

/** A cron expression that Airflow refuses. The message names the field and what it takes. */
public final class InvalidCronException extends Exception {
  private static final long serialVersionUID = 1;

  private final @Nullable String corrected;

  InvalidCronException(String message, @Nullable String corrected) {
    super(message, null, false, false);
    this.corrected = corrected;
  }

  /** The whole expression as it was meant, when that is clear. */
  public @Nullable String corrected() {
    return corrected;
  }
}
