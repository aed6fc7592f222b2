package io.autoair.operations;

import org.jspecify.annotations.Nullable;

/** The part of {@code total} things that a {@link Paged} input asks for. */
record Window(int offset, int limit, int total) {
  static Window of(Paged input, int defaultLimit, int total) {
    return new Window(
        count("offset", input.offset(), 0), count("limit", input.limit(), defaultLimit), total);
  }

  int start() {
    return Math.min(offset, total);
  }

  int end() {
    return limit == 0 ? total : (int) Math.min(total, (long) offset + limit);
  }

  @Nullable Integer next(int end) {
    return end < total ? end : null;
  }

  private static int count(String name, @Nullable Integer given, int fallback) {
    if (given != null && given < 0) {
      throw new Refusal(Refusal.Kind.BAD_INPUT, name, given + " is negative", "use 0 or more");
    }
    return given == null ? fallback : given;
  }
}
