package io.autoair.operations.dispatch;

import io.autoair.operations.Feature;
import java.util.EnumSet;
import java.util.Set;

/** What the configuration allows, whoever calls. */
public record Policy(Set<Feature> features, boolean allowWrites) {
  public static Policy everything() {
    return new Policy(Set.of(Feature.values()), true);
  }

  /** What both allow. */
  public Policy and(Policy other) {
    Set<Feature> both = EnumSet.noneOf(Feature.class);
    both.addAll(features);
    both.retainAll(other.features);
    return new Policy(both, allowWrites && other.allowWrites);
  }
}
