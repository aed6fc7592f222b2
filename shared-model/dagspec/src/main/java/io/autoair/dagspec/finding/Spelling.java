package io.autoair.dagspec.finding;

import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  private static final int LONGEST_NAME = 250;

  private Spelling() {}

  /** The one candidate that is nearest and close enough to be a slip, ignoring letter case. */
  public static Optional<String> nearest(String word, Iterable<String> candidates) {
    if (word.length() > LONGEST_NAME) {
      return Optional.empty();
    }
    String wanted = word.toLowerCase(Locale.ROOT);
    int best = Math.min(3, Math.max(1, word.length() / 3)) + 1;
    DamerauLevenshteinDistance distances = new DamerauLevenshteinDistance(best - 1);
    String nearest = null;
    String containing = null;
    int containingCount = 0;
    for (String candidate : candidates) {
      String other = candidate.toLowerCase(Locale.ROOT);
      int distance = distances.apply(wanted, other);
      if (distance >= 0 && distance < best) {
        best = distance;
        nearest = candidate;
      } else if (hasWord(other, wanted) || hasWord(wanted, other)) {
        containing = candidate;
        containingCount++;
      }
    }
    return Optional.ofNullable(nearest != null || containingCount != 1 ? nearest : containing);
  }

  /** Whether {@code name} is {@code word} with more words before or after it. */
  private static boolean hasWord(String name, String word) {
    int rest = name.length() - word.length();
    return rest > 1
        && word.length() > 2
        && ((name.startsWith(word) && name.charAt(word.length()) == '_')
            || (name.endsWith(word) && name.charAt(rest - 1) == '_'));
  }
}
