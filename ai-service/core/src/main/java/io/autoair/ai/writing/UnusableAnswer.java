package io.autoair.ai.writing;

/** An answer that yields no spec. The message tells the model why, in words after "because". */
final class UnusableAnswer extends Exception {
  private static final long serialVersionUID = 1L;

  UnusableAnswer(String message) {
    super(message, null, false, false);
  }
}
