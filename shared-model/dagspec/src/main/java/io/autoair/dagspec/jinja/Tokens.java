package io.autoair.dagspec.jinja;

import org.jspecify.annotations.Nullable;

/** The parsers' place in a template. Tokens are read on demand, so errors come in text order. */
final class Tokens {
  /** Python's own stack stops Jinja before this depth. */
  private static final int MAX_DEPTH = 100;

  private final Lexer lexer;
  private @Nullable Token current;
  private @Nullable Token following;
  private int depth;

  Tokens(String source) {
    lexer = new Lexer(source);
  }

  Token current() {
    if (current == null) {
      current = lexer.next();
    }
    return current;
  }

  boolean at(String word) {
    return current().is(word);
  }

  boolean at(Token.Kind kind) {
    return current().kind() == kind;
  }

  boolean followedBy(String word) {
    current();
    if (following == null) {
      following = lexer.next();
    }
    return following.is(word);
  }

  Token take() {
    Token taken = current();
    current = following;
    following = null;
    return taken;
  }

  boolean skip(String word) {
    boolean found = at(word);
    if (found) {
      take();
    }
    return found;
  }

  /** Skips two words that only count together, such as {@code not in}. */
  boolean skip(String first, String second) {
    return at(first) && followedBy(second) && skip(first) && skip(second);
  }

  void expect(String word) {
    if (!skip(word)) {
      throw expected("'" + word + "'");
    }
  }

  Word name() {
    if (!at(Token.Kind.NAME)) {
      throw expected("a name");
    }
    return take().word();
  }

  void enter() {
    if (++depth > MAX_DEPTH) {
      throw error("it nests more than " + MAX_DEPTH + " deep; flatten it");
    }
  }

  void leave() {
    depth--;
  }

  int tagStart() {
    return lexer.tagStart();
  }

  SyntaxError.Thrown expected(String what) {
    return error("found " + current().described() + " where " + what + " must stand");
  }

  SyntaxError.Thrown error(String message) {
    return lexer.error(current().start(), message);
  }
}
