package io.autoair.dagspec.validation;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.model.Dag;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The findings of one pass, errors first, and the DAG as far as it could be read.
 *
 * @param environments the DAG that each of the spec's {@code environments} gets
 */
public record Validation(List<Finding> findings, Dag dag, Map<String, Dag> environments) {
  public Validation {
    findings = findings.stream().sorted(Comparator.comparing(Finding::severity)).toList();
  }

  public boolean valid() {
    return findings.stream().noneMatch(finding -> finding.severity() == Severity.ERROR);
  }

  /** The DAG to deploy to an environment, which is {@link #dag} if the spec has no patch for it. */
  public Dag dagFor(@Nullable String environment) {
    return environment == null ? dag : environments.getOrDefault(environment, dag);
  }
}
