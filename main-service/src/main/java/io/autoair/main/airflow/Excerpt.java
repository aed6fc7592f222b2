package io.autoair.main.airflow;

/** Shortens a text that has been scrubbed. */
final class Excerpt {
  private Excerpt() {}

  /** Keeps both ends: the start of an error says what it is, and its end often why. */
  static String of(String text, int characters) {
    if (text.length() <= characters) {
      return text;
    }
    int head = text.offsetByCodePoints(characters / 2 + 1, -1);
    int tail = text.offsetByCodePoints(text.length() - characters / 2, 1);
    return text.substring(0, head) + " [cut] " + text.substring(tail);
  }
}
