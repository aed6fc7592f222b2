package io.autoair.dagspec.jinja;

/** A piece of a tag. A string's text is what stands between its quotes. */
record Token(Kind kind, String text, int start) {
  enum Kind {
    /** A tag's delimiter or an operator. */
    SYMBOL,
    NAME,
    STRING,
    INTEGER,
    FLOAT,
    END
  }

  /** Whether this is that keyword or symbol. */
  boolean is(String word) {
    return kind != Kind.STRING && text.equals(word);
  }

  /** The keyword or symbol, to switch on; nothing for a string. */
  String syntax() {
    return kind == Kind.STRING ? "" : text;
  }

  Word word() {
    return new Word(text, start);
  }

  String described() {
    return switch (kind) {
      case END -> "the end of the text";
      case STRING -> "a string";
      default -> "'" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "'";
    };
  }
}
