package io.autoair.dagspec.reading;

/** Text that is not a spec at all. The message has the place, the cause and the fix. */
public final class UnreadableSpecException extends RuntimeException {
  private final int line;
  private final int column;
  private final String problem;

  UnreadableSpecException(Position position, String problem) {
    super("line " + position.line() + ", column " + position.column() + ": " + problem);
    this.line = position.line();
    this.column = position.column();
    this.problem = problem;
  }

  public int line() {
    return line;
  }

  public int column() {
    return column;
  }

  /** The cause and the fix, without the place. */
  public String problem() {
    return problem;
  }
}
