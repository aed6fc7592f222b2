package io.autoair.dagspec.generation;

/** Collects statements, indented, in the layout of {@code ruff format}. */
final class Printer {
  static final int LINE = 88;
  private static final int STEP = 4;

  private final StringBuilder text = new StringBuilder();
  private final boolean formatted;
  private int indent;
  private int column;
  private int firstLineWidth;
  private boolean asWritten;

  /** Inside {@code # fmt: off}, {@code formatted} is false. */
  Printer(boolean formatted) {
    this.formatted = formatted;
  }

  /** Counts two columns for a character outside ASCII: none takes more. */
  static int columns(String source) {
    if (source.length() >= Py.WIDE) {
      return Py.WIDE;
    }
    int columns = source.length();
    for (int index = 0; index < source.length(); index++) {
      char letter = source.charAt(index);
      if (letter == '\n') {
        return Py.WIDE;
      }
      columns += letter > '~' ? 1 : 0;
    }
    return columns;
  }

  /** Prints {@code before}, the expression and {@code after} as one logical line. */
  void statement(String before, Py value, String after) {
    asWritten = false;
    firstLineWidth = -1;
    margin();
    append(before);
    value.print(this, columns(after));
    append(after);
    // A formatter breaks long first and last lines in ways of its own.
    if (formatted && (asWritten || column > LINE || firstLineWidth > LINE)) {
      text.append("  # fmt: skip");
    }
    text.append('\n');
  }

  /** A line that has no place to break. */
  void line(String source) {
    margin();
    text.append(source).append('\n');
  }

  /** Lines that are indented already. */
  void verbatim(String source) {
    text.append(source).append('\n');
  }

  void blankLines(int count) {
    text.append("\n".repeat(count));
  }

  void open() {
    indent += STEP;
  }

  void close() {
    indent -= STEP;
  }

  void indented(Runnable body) {
    open();
    body.run();
    close();
  }

  int indent() {
    return indent;
  }

  boolean fits(int width) {
    return column + width <= LINE;
  }

  /** Asks formatters to leave the current statement alone. */
  void keepAsWritten() {
    asWritten = true;
  }

  void append(String source) {
    text.append(source);
    column += columns(source);
  }

  void newLine() {
    if (firstLineWidth < 0) {
      firstLineWidth = column;
    }
    text.append('\n');
    margin();
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  CharSequence text() {
    return text;
  }

  private void margin() {
    for (column = 0; column < indent; column += STEP) {
      text.append("    ");
    }
  }
}
