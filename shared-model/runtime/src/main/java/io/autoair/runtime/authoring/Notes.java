package io.autoair.runtime.authoring;

import io.autoair.operations.TextPage;
import org.jspecify.annotations.Nullable;

/** The sentences of a result's {@code note}. */
public final class Notes {
  private @Nullable String text;

  public Notes add(@Nullable String sentence) {
    if (sentence != null) {
      text = text == null ? sentence : text + " " + sentence;
    }
    return this;
  }

  /** States the cut, when text follows this page. */
  public Notes cut(TextPage page) {
    return page.nextOffset() == null
        ? this
        : add(
            "Cut at character "
                + page.nextOffset()
                + " of "
                + page.total()
                + "; call again with offset="
                + page.nextOffset()
                + ", or with limit=0 for the whole.");
  }

  /** Null when there is nothing to say. */
  public @Nullable String text() {
    return text;
  }
}
