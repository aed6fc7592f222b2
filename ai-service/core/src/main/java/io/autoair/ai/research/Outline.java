package io.autoair.ai.research;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a file into the pieces that a search finds. Python is cut by its lines, not parsed: an
 * environment holds hundreds of megabytes of it, in any version of the language.
 */
final class Outline {
  private static final int LINES_OF_PROSE = 40;
  private static final int LONGEST_SUMMARY = 200;
  private static final Pattern DEFINITION =
      Pattern.compile("\\s*+(?:async def|def|class) +(\\w+) *[(:\\[]");
  private static final Pattern QUOTES = Pattern.compile("\"\"\"|'''");
  private static final Pattern MARKUP = Pattern.compile("^[rR]?(\"\"\"|''')|(\"\"\"|''')$|^#+ ");

  /** A definition, the top of a module, or some lines of prose. */
  static final class Piece {
    /** Dotted, within its file; empty for what is no definition. */
    final String name;

    final int line;
    final StringBuilder docs = new StringBuilder();
    final StringBuilder code = new StringBuilder();
    private final int indent;
    private String heading = "";
    private String firstProse = "";

    private Piece(String name, int line, int indent) {
      this.name = name;
      this.line = line;
      this.indent = indent;
    }

    String summary() {
      String summary = firstProse.isEmpty() ? heading : firstProse;
      return summary.length() > LONGEST_SUMMARY
          ? summary.substring(0, LONGEST_SUMMARY) + "..."
          : summary;
    }

    private void addProse(String text) {
      docs.append(text).append('\n');
      if (firstProse.isEmpty()) {
        firstProse = MARKUP.matcher(text.strip()).replaceAll("");
      }
    }
  }

  private final List<Piece> pieces = new ArrayList<>();
  private final Deque<Piece> enclosing = new ArrayDeque<>();
  private final Matcher definition = DEFINITION.matcher("");
  private final Matcher quotes = QUOTES.matcher("");
  private Piece current = new Piece("", 1, 0);
  private String openQuotes = "";
  private boolean inSignature;

  private Outline() {
    pieces.add(current);
  }

  static List<Piece> of(String path, String text) {
    Outline outline = new Outline();
    boolean python = Showable.isPython(path);
    int number = 0;
    for (String line : text.split("\n", -1)) {
      number++;
      if (python) {
        outline.addPython(line, number);
      } else {
        outline.addProse(line, number);
      }
    }
    return outline.pieces;
  }

  private void addProse(String line, int number) {
    if (number - current.line >= LINES_OF_PROSE || (number > 1 && line.startsWith("## "))) {
      current = new Piece("", number, 0);
      pieces.add(current);
    }
    current.addProse(line);
  }

  private void addPython(String line, int number) {
    String stripped = line.strip();
    if (openQuotes.isEmpty() && stripped.startsWith("#")) {
      return;
    }
    int indent = line.length() - line.stripLeading().length();
    if (openQuotes.isEmpty() && !inSignature && !stripped.isEmpty()) {
      leaveTo(indent);
    }
    if (openQuotes.isEmpty() && definition.reset(line).lookingAt()) {
      define(definition.group(1), number, indent);
      current.heading = stripped;
      inSignature = true;
    }
    boolean quoted = !openQuotes.isEmpty();
    if (line.contains("\"\"\"") || line.contains("'''")) {
      quoted = true;
      for (quotes.reset(line); quotes.find(); ) {
        String found = quotes.group();
        openQuotes = openQuotes.isEmpty() ? found : openQuotes.equals(found) ? "" : openQuotes;
      }
    }
    if (quoted) {
      inSignature = false;
      current.addProse(line);
    } else if (inSignature) {
      current.docs.append(stripped).append('\n');
      inSignature = !stripped.endsWith(":") && !stripped.endsWith("...");
    } else {
      current.code.append(stripped).append('\n');
    }
  }

  /** What follows an inner definition belongs to the one around it. */
  private void leaveTo(int indent) {
    while (!enclosing.isEmpty() && enclosing.getLast().indent >= indent) {
      enclosing.removeLast();
    }
    current = enclosing.isEmpty() ? pieces.get(0) : enclosing.getLast();
  }

  private void define(String name, int number, int indent) {
    leaveTo(indent);
    String dotted = enclosing.isEmpty() ? name : enclosing.getLast().name + "." + name;
    current = new Piece(dotted, number, indent);
    enclosing.addLast(current);
    pieces.add(current);
  }
}
