package io.autoair.operations.dispatch;

import io.autoair.operations.Feature;
import java.util.Set;

/** What the configuration allows, whoever calls. */
public record Policy(Set<Feature> features, boolean allowWrites) {
  public static Policy everything() {
    return new Policy(Set.of(Feature.values()), true);
  }
}
