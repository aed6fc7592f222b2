package io.autoair.main.deploy.forge;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.PullRequest;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays out users' text for git and a forge, which would obey parts of it in the token's name. */
public final class Wording {
  /** The four parts of a description stay within GitHub's 65,536 characters. */
  private static final int PART_CHARACTERS = 12_000;

  private static final int LINE_CHARACTERS = 1_000;
  private static final int TITLE_CHARACTERS = 200;

  private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp} ]+");

  /** The start of a mention, of a request to skip CI, or of words that close an issue. */
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?i)(?<![a-z0-9])@(?=\\w)|\\[(?=(skip|no|ci|actions)[ _-](ci|skip|actions)])"
              + "|\\b(?=(clos|fix|resolv|implement|reopen)\\w{0,3}:? (issues? )?\\S*[#/!-]\\d)\\w");

  private static final String WORD_JOINER = "\u2060";

  private Wording() {}

  /** The message's first line ends the subject. Its others are quoted, so none is a trailer. */
  public static String commitMessage(Commit commit) {
    List<String> lines =
        cut(commit.message().strip(), PART_CHARACTERS).lines().map(Wording::inert).toList();
    StringBuilder text = new StringBuilder(inert(commit.title()));
    text.append(lines.isEmpty() ? "" : ": " + lines.get(0)).append('\n');
    if (lines.size() > 1) {
      text.append('\n');
      lines.stream()
          .skip(1)
          .dropWhile(String::isEmpty)
          .forEach(line -> text.append(("> " + line).strip()).append('\n'));
    }
    return text.toString();
  }

  /** With no line break or control character. */
  public static String line(String text) {
    return BREAKS.matcher(text).replaceAll(" ").strip();
  }

  static String title(Commit commit) {
    return cut(inert(commit.title()), TITLE_CHARACTERS);
  }

  /** Users' text is all code, where nothing is a mention or link, and it never starts a line. */
  static String description(Commit commit, PullRequest request) {
    StringBuilder text =
        new StringBuilder("Proposed by " + code(commit.author()) + " with AutoAir.\n");
    if (!commit.message().isBlank()) {
      text.append(block("text", cut(commit.message().strip(), PART_CHARACTERS)));
    }
    text.append(list("Changes", request.changes()));
    if (!request.mermaid().isBlank()) {
      text.append("\n### Graph\n")
          .append(
              request.mermaid().length() > PART_CHARACTERS
                  ? "\nIt is too large to draw here.\n"
                  : block("mermaid", request.mermaid()));
    }
    return text.append(list("Findings", request.findings())).toString();
  }

  static String cut(String text, int characters) {
    return text.length() <= characters
        ? text
        : text.substring(0, text.offsetByCodePoints(characters + 1, -2)) + "…";
  }

  private static String inert(String text) {
    return COMMAND.matcher(line(text)).replaceAll("$0" + WORD_JOINER);
  }

  private static String list(String heading, List<String> items) {
    StringBuilder text = new StringBuilder(items.isEmpty() ? "" : "\n### " + heading + "\n\n");
    int shown = 0;
    for (; shown < items.size() && text.length() < PART_CHARACTERS; shown++) {
      text.append("- ").append(code(items.get(shown))).append('\n');
    }
    return shown == items.size()
        ? text.toString()
        : text + "- and " + (items.size() - shown) + " more\n";
  }

  private static String code(String text) {
    return "` " + cut(line(text), LINE_CHARACTERS).replace('`', '\'') + " `";
  }

  private static String block(String language, String text) {
    String lines =
        text.lines()
            .map(line -> " " + line(line).replace('`', '\''))
            .collect(Collectors.joining("\n"));
    return "\n```" + language + "\n" + cut(lines, 2 * PART_CHARACTERS) + "\n```\n";
  }
}
