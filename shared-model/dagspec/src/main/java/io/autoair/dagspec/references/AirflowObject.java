package io.autoair.dagspec.references;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.finding.Spelling;
import java.util.Collection;
import java.util.Locale;

/** Something that a DAG names and that lives in Airflow. */
public record AirflowObject(Kind kind, String name, SpecPath path) {
  private static final Rule CONNECTION =
      new Rule(
          "missing-connection",
          Severity.WARNING,
          "A task fails when Airflow lacks its connection. Checked in the dry run of a save.");
  private static final Rule VARIABLE =
      new Rule(
          "missing-variable",
          Severity.WARNING,
          "A task fails when Airflow lacks a variable that has no default. Checked in the dry run of a save.");
  private static final Rule POOL =
      new Rule(
          "missing-pool",
          Severity.WARNING,
          "A task whose pool does not exist is never started. Checked in the dry run of a save.");
  private static final Rule UNCHECKED =
      new Rule(
          "unchecked-names",
          Severity.INFO,
          "Airflow did not list its connections, variables or pools to the dry run of a save.");

  /** The kinds, each with a list of its own in Airflow. */
  public enum Kind {
    CONNECTION,
    VARIABLE,
    POOL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The warning for an Airflow that has only {@code existing}. */
  public Finding missingFrom(Collection<String> existing) {
    String message =
        "Airflow has no %s '%s'; %s"
            .formatted(
                kind,
                name,
                Spelling.nearest(name, existing)
                    .map(nearest -> "did you mean '" + nearest + "'? Otherwise ")
                    .orElse(""));
    String create = "create it before the DAG runs";
    String unlisted = create + ", unless an environment variable or a secrets backend holds it";
    return switch (kind) {
      case CONNECTION -> CONNECTION.at(path, message + unlisted);
      case VARIABLE -> VARIABLE.at(path, message + unlisted);
      case POOL -> POOL.at(path, message + create);
    };
  }

  /** Says that this one, and the others of its kind, could not be looked up. */
  public Finding unchecked(String why) {
    return UNCHECKED.at(path, "the " + kind + "s that the DAG names were not checked: " + why);
  }
}
