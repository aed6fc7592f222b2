package io.autoair.dagspec.python;

import com.oracle.graal.python.pegparser.ParserCallbacks;
import com.oracle.graal.python.pegparser.tokenizer.SourceRange;

/** Stops the parser at its first error. */
final class RefusingCallbacks implements ParserCallbacks {
  static final RefusingCallbacks INSTANCE = new RefusingCallbacks();

  /** Carries an error out through the parser, whose methods declare none. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final PythonSyntaxException error;

    Refusal(String message, int line, int column) {
      super(message, null, false, false);
      error = new PythonSyntaxException(message, line, column);
    }
  }

  @Override
  public void safePointPoll() {}

  @Override
  public RuntimeException reportIncompleteSource(int line) {
    throw new Refusal("the code ends too early", line, 1);
  }

  @Override
  public RuntimeException onError(ErrorType type, SourceRange range, String message) {
    throw new Refusal(message, range.startLine, range.startColumn + 1);
  }

  @Override
  public void onWarning(WarningType type, SourceRange range, String message) {}
}
