package io.autoair.dagspec.jinja;

/** A name, or the inside of a string literal, and where it starts in its template. */
public record Word(String text, int start) {
  public int end() {
    return start + text.length();
  }

  /** The template with other text in this word's place. */
  public String replaceIn(String source, String replacement) {
    return source.substring(0, start) + replacement + source.substring(end());
  }
}
