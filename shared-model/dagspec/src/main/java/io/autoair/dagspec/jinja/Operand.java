package io.autoair.dagspec.jinja;

import java.util.ArrayList;
import java.util.List;

/** As much of an expression's shape as a static reader needs. */
sealed interface Operand {
  enum Opaque implements Operand {
    NONE,
    CALL,
    OTHER
  }

  /** A string literal without escapes. */
  record Text(Word word) implements Operand {}

  /** A list or tuple. */
  record Sequence(List<Operand> items) implements Operand {}

  /** A variable and its links, which grow and get their guards as the parser reads on. */
  final class Chain implements Operand {
    final List<Word> links = new ArrayList<>(2);
    boolean tested;
    boolean conditional;
    boolean called;
    boolean inMacro;

    Word last() {
      return links.get(links.size() - 1);
    }

    Reference toReference() {
      return new Reference(links, tested, conditional, called);
    }
  }
}
