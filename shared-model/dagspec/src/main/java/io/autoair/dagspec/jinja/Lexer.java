package io.autoair.dagspec.jinja;

import io.autoair.dagspec.jinja.Token.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the tokens of a template's tags, passing over text, comments and raw blocks. */
final class Lexer {
  private static final String DIGITS = "\\d++(?:_\\d++)*+";
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<!\\.)(D(?:(?:\\.D)?e[+-]?D|\\.D))".replace("D", DIGITS)
              + "|0b(?:_?[01])++|0o(?:_?[0-7])++|0x(?:_?[\\da-f])++|[1-9](?:_?\\d)*+|0(?:_?0)*+",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern RAW = Pattern.compile("(?U)\\{%[-+]?\\s*+raw\\s*+(?:-%}\\s*+|%})");
  private static final Pattern END_RAW = Pattern.compile("(?U)\\{%[-+]?\\s*+endraw\\s*+[-+]?%}");
  private static final Pattern WHOLE_ESCAPE =
      Pattern.compile(
          "x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}|N\\{[\\w -]++}");

  private final String source;
  private int at;
  private int tagStart;

  /** What ends the open tag; empty between tags. */
  private String closer = "";

  private int openBrackets;

  Lexer(String source) {
    this.source = source;
  }

  static int nextTag(String text, int from) {
    int brace = text.indexOf('{', from);
    while (brace >= 0 && brace + 1 < text.length()) {
      char second = text.charAt(brace + 1);
      if (second == '{' || second == '%' || second == '#') {
        return brace;
      }
      brace = text.indexOf('{', brace + 1);
    }
    return -1;
  }

  int tagStart() {
    return tagStart;
  }

  SyntaxError.Thrown error(int offset, String message) {
    return new SyntaxError.Thrown(new SyntaxError(tagStart, offset, message));
  }

  Token next() {
    if (closer.isEmpty()) {
      return openTag();
    }
    while (at < source.length() && isSpace(source.charAt(at))) {
      at++;
    }
    if (at == source.length()) {
      throw error(tagStart, "this tag is never closed; end it with " + closer);
    }
    int start = at;
    char first = source.charAt(at);
    int afterSign = first == '-' || (first == '+' && closer.equals("%}")) ? at + 1 : at;
    if (openBrackets == 0 && source.startsWith(closer, afterSign)) {
      Token end = new Token(Kind.SYMBOL, closer, start);
      at = afterSign + 2;
      closer = "";
      return end;
    }
    if (first >= '0' && first <= '9') {
      return number();
    }
    if (first == '\'' || first == '"') {
      return string(first);
    }
    return first == '_' || Character.isUnicodeIdentifierStart(source.codePointAt(at))
        ? name()
        : operator(first);
  }

  private Token openTag() {
    for (int start = nextTag(source, at); start >= 0; start = nextTag(source, at)) {
      tagStart = start;
      char kind = source.charAt(start + 1);
      at = start + 2;
      if (source.startsWith("-", at) || source.startsWith("+", at)) {
        at++;
      }
      if (kind == '#') {
        int end = source.indexOf("#}", at);
        skipTo(end < 0 ? end : end + 2, "{# opens a comment that is never closed; end it with #}");
      } else if (kind == '{') {
        closer = "}}";
        return new Token(Kind.SYMBOL, "{{", start);
      } else if (!skipRaw()) {
        closer = "%}";
        return new Token(Kind.SYMBOL, "{%", start);
      }
    }
    at = source.length();
    return new Token(Kind.END, "", at);
  }

  private boolean skipRaw() {
    Matcher raw = RAW.matcher(source).region(tagStart, source.length());
    if (!raw.lookingAt()) {
      return false;
    }
    at = raw.end();
    Matcher end = END_RAW.matcher(source);
    skipTo(end.find(at) ? end.end() : -1, "this raw block is never closed; add {% endraw %}");
    return true;
  }

  /** Jinja lets a comment or raw block stay open when at most a line break follows. */
  private void skipTo(int end, String unclosed) {
    if (end >= 0) {
      at = end;
    } else if (!source.substring(at).matches("\r?\n?")) {
      throw error(tagStart, unclosed);
    }
  }

  private Token number() {
    Matcher number = NUMBER.matcher(source).region(at, source.length()).useTransparentBounds(true);
    if (!number.lookingAt()) {
      throw new IllegalStateException("every digit starts a number");
    }
    at = number.end();
    return new Token(
        number.start(1) < 0 ? Kind.INTEGER : Kind.FLOAT, number.group(), number.start());
  }

  private Token name() {
    int start = at;
    while (at < source.length()) {
      int point = source.codePointAt(at);
      if (!Character.isUnicodeIdentifierPart(point) || Character.isIdentifierIgnorable(point)) {
        break;
      }
      at += Character.charCount(point);
    }
    return new Token(Kind.NAME, source.substring(start, at), start);
  }

  private Token string(char quote) {
    int start = ++at;
    for (; at < source.length(); at++) {
      char next = source.charAt(at);
      if (next == quote) {
        return new Token(Kind.STRING, source.substring(start, at++), start);
      }
      if (next == '\\'
          && ++at < source.length()
          && "xuUN".indexOf(source.charAt(at)) >= 0
          && !WHOLE_ESCAPE.matcher(source).region(at, source.length()).lookingAt()) {
        throw error(at, "\\" + source.charAt(at) + " starts a broken escape; double the backslash");
      }
    }
    throw error(start, "a string is never closed; end it with " + quote);
  }

  private Token operator(char first) {
    int start = at++;
    switch (first) {
      case '(', '[', '{' -> openBrackets++;
      case ')', ']', '}' -> {
        if (openBrackets-- == 0) {
          throw error(
              start,
              first == '}'
                  ? "the tag ends in a single '}'; close it with " + closer
                  : "'" + first + "' closes nothing; remove it or open the bracket");
        }
      }
      case '/', '*' -> skip(first);
      case '=', '<', '>' -> skip('=');
      case '+', '-', '%', '~', '.', ':', '|', ',', ';' -> {}
      default -> {
        if (first != '!' || !skip('=')) {
          String character = Character.toString(source.codePointAt(start));
          throw error(start, "'" + character + "' cannot stand in a tag; " + instead(first));
        }
      }
    }
    return new Token(Kind.SYMBOL, source.substring(start, at), start);
  }

  private static String instead(char character) {
    return switch (character) {
      case '&' -> "write 'and'";
      case '!' -> "write 'not'";
      case '?' -> "write 'a if test else b'";
      case '\u2018', '\u2019', '\u201c', '\u201d', '`' -> "use straight quotes";
      default -> "quote it or remove it";
    };
  }

  private boolean skip(char wanted) {
    boolean found = at < source.length() && source.charAt(at) == wanted;
    if (found) {
      at++;
    }
    return found;
  }

  /** Python's white space, which takes in no-break spaces. */
  private static boolean isSpace(char character) {
    return Character.isWhitespace(character)
        || (character > 127 && (character == 0x85 || Character.isSpaceChar(character)));
  }
}
