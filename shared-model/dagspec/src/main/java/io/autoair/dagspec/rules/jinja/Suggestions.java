package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.finding.Spelling;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Did-you-mean for one check of one DAG, rationed so that many mistakes stay linear in cost. */
final class Suggestions {
  private int left = 200;

  boolean spend() {
    return left-- > 0;
  }

  @Nullable String nearest(String word, Supplier<? extends Iterable<String>> candidates) {
    return spend() ? Spelling.nearest(word, candidates.get()).orElse(null) : null;
  }
}
