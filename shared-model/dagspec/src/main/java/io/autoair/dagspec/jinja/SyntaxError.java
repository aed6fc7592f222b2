package io.autoair.dagspec.jinja;

/**
 * Why Jinja refuses a template.
 *
 * @param tagStart where the tag at fault opens
 * @param offset where reading stopped
 * @param message the cause and the fix
 */
public record SyntaxError(int tagStart, int offset, String message) {
  /** Carries the error out of the parser. */
  static final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient SyntaxError error;

    Thrown(SyntaxError error) {
      super(error.message(), null, false, false);
      this.error = error;
    }
  }
}
