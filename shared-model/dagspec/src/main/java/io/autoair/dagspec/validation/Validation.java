package io.autoair.dagspec.validation;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Dag;
import java.util.List;

/** The findings of one pass, errors first, and the DAG as far as it could be read. */
public record Validation(List<Finding> findings, Dag dag) {
  public boolean valid() {
    return findings.stream().noneMatch(finding -> finding.severity() == Severity.ERROR);
  }
}
