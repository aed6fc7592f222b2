package io.autoair.dagspec.finding;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How much a finding matters. Only {@link #ERROR} makes a spec invalid. */
public enum Severity {
  /** Airflow would fail to load the DAG, or the task would fail when run. */
  ERROR,
  WARNING,
  INFO;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
