package io.autoair.dagspec.finding;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects findings in the order met. A default that many tasks inherit is reported once. */
public final class Findings {
  private final Set<Finding> found = new LinkedHashSet<>();

  public void add(Finding finding) {
    found.add(finding);
  }

  public List<Finding> toList() {
    return List.copyOf(found);
  }
}
