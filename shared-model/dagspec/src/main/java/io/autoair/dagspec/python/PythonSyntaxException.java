package io.autoair.dagspec.python;

/** Python text that CPython would not compile, or that has the wrong shape for its place. */
public final class PythonSyntaxException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int line;
  private final int column;

  PythonSyntaxException(String message, int line, int column) {
    super(message);
    this.line = Math.max(1, line);
    this.column = Math.max(1, column);
  }

  PythonSyntaxException(String message, Syntax place) {
    this(message, place.line(), place.column() + 1);
  }

  /** The line in the text as it was given, from 1. */
  public int line() {
    return line;
  }

  /** The column, from 1, once the text's common indent is gone. */
  public int column() {
    return column;
  }
}
