package io.autoair.dagspec.python;

import com.oracle.graal.python.pegparser.tokenizer.Token;
import com.oracle.graal.python.pegparser.tokenizer.Tokenizer;
import java.util.EnumSet;
import java.util.function.Predicate;

/** A pass over a text's tokens that builds no tree. */
final class Tokens {
  /** The parser remembers each rule that it tried at each token, in nearly a kilobyte. */
  private static final int MAX_TOKENS = 100_000;

  private Tokens() {}

  /**
   * Visits tokens while the visitor says to go on, up to an error, which the parser will report.
   */
  static void scan(String text, Predicate<Token> visitor) {
    Tokenizer tokens =
        Tokenizer.fromString(
            RefusingCallbacks.INSTANCE, text, EnumSet.of(Tokenizer.Flag.EXEC_INPUT), null);
    try {
      Token token = tokens.next();
      while (token.type != Token.Kind.ENDMARKER
          && token.type != Token.Kind.ERRORTOKEN
          && visitor.test(token)) {
        token = tokens.next();
      }
    } catch (RefusingCallbacks.Refusal refusal) {
      // The same as an error token.
    }
  }

  static void refuseTooMany(String text) throws PythonSyntaxException {
    int[] count = {0};
    if (text.length() > MAX_TOKENS) {
      scan(text, token -> ++count[0] <= MAX_TOKENS);
    }
    if (count[0] > MAX_TOKENS) {
      throw new PythonSyntaxException(
          "the code has more than "
              + MAX_TOKENS
              + " names, numbers and signs; move most of it to a module or a data file",
          1,
          1);
    }
  }
}
