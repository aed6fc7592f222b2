package io.autoair.operations.dispatch;

import io.autoair.dagspec.finding.Spelling;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Words for a name that is not one of those allowed. */
public final class Choices {
  private static final int LONGEST_ECHO = 120;

  private Choices() {}

  /** The nearest allowed name, or all of them. */
  public static String advice(String given, Collection<String> allowed) {
    return Spelling.nearest(given, allowed)
        .map(nearest -> "did you mean '" + nearest + "'?")
        .orElseGet(
            () -> allowed.isEmpty() ? "leave it out" : "use one of " + String.join(", ", allowed));
  }

  /** Those of {@code all} that are named. A name from a newer release is passed over. */
  public static <T> Set<T> among(Collection<String> names, T[] all) {
    Set<T> named = new HashSet<>();
    for (T choice : all) {
      if (names.contains(choice.toString())) {
        named.add(choice);
      }
    }
    return named;
  }

  /** The choice that prints as {@code given}, in any letter case. */
  public static <T> Optional<T> named(String given, T[] choices) {
    return Stream.of(choices)
        .filter(choice -> choice.toString().equalsIgnoreCase(given))
        .findFirst();
  }

  public static String quote(String given) {
    return "'" + shortened(given) + "'";
  }

  static String shortened(String given) {
    return given.length() > LONGEST_ECHO ? given.substring(0, LONGEST_ECHO) + "..." : given;
  }
}
