package io.autoair.operations;

import org.jspecify.annotations.Nullable;

/** Part of a long text, counted in characters. The pages, joined, are the text. */
public record TextPage(
    String text, int offset, int limit, @Nullable Integer nextOffset, int total) {
  /** Code takes about three characters a token, and a result should stay under 10,000 tokens. */
  public static final int DEFAULT_LIMIT = 24_000;

  /** Cuts after a line where one ends in the page, and never inside a surrogate pair. */
  public static TextPage of(String all, Paged input) {
    return of(all, input, DEFAULT_LIMIT);
  }

  public static TextPage of(String all, Paged input, int defaultLimit) {
    Window window = Window.of(input, defaultLimit, all.length());
    int end = window.end();
    if (end < all.length()) {
      int lineEnd = all.lastIndexOf('\n', end - 1) + 1;
      if (lineEnd > window.start()) {
        end = lineEnd;
      } else if (Character.isLowSurrogate(all.charAt(end))) {
        end++;
      }
    }
    return new TextPage(
        all.substring(window.start(), end),
        window.offset(),
        window.limit(),
        window.next(end),
        all.length());
  }
}
