package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.finding.Spelling;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Did-you-mean for one check of one DAG, rationed so that many mistakes stay linear in cost. */
final class Suggestions {
  private static final DamerauLevenshteinDistance TWO_EDITS = new DamerauLevenshteinDistance(2);

  private int left = 200;

  boolean spend() {
    return left-- > 0;
  }

  @Nullable String nearest(String word, Supplier<? extends Iterable<String>> candidates) {
    return spend() ? Spelling.nearest(word, candidates.get()).orElse(null) : null;
  }

  /** Among Airflow's own names only a slip of the fingers counts: b64encode is not urlencode. */
  @Nullable String slip(String word, Supplier<? extends Iterable<String>> candidates) {
    String nearest = nearest(word, candidates);
    return nearest != null
            && TWO_EDITS.apply(word.toLowerCase(Locale.ROOT), nearest.toLowerCase(Locale.ROOT)) >= 0
        ? nearest
        : null;
  }
}
