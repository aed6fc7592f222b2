package io.autoair.ai.writing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.ai.model.Answer;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.patching.PatchException;
import io.autoair.dagspec.patching.SpecPatch;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.reading.UnreadableSpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a model's answer: a spec, a patch to the spec that it was shown, or a piece of code. */
final class Answers {
  private static final Pattern THOUGHTS = Pattern.compile("(?s)\\A\\s*+<think>.*?</think>");
  private static final Pattern OPENING = Pattern.compile(" {0,3}+`{3,}+[^`]*+");
  private static final Pattern PATCH =
      Pattern.compile("\\s*+(?:\\[\\s*+\\{|- ++(?:\\{\\s*+)?\"?(?:op|path)\\b)");
  private static final Pattern SPEC =
      Pattern.compile("(?m)^(?:dag_id|nodes):|\\A\\s*+\\{(?s:.*?)\\bnodes\"?\\s*+:");

  private Answers() {}

  /** {@code shown} is null until there is a spec, and {@code piece} for a whole DAG. */
  static ObjectNode read(Answer answer, @Nullable Excerpt shown, @Nullable Piece piece)
      throws UnusableAnswer {
    // YAML that is cut at a line's end would still be read, as a smaller DAG.
    if (answer.ending() == Answer.Ending.OUT_OF_TOKENS) {
      throw new UnusableAnswer(
          "it was cut off at ai.llm.max_output_tokens; write less, with expand for alike tasks");
    } else if (answer.ending() == Answer.Ending.STOPPED) {
      throw new UnusableAnswer("the vendor stopped it before its end");
    }
    String whole = THOUGHTS.matcher(answer.text()).replaceFirst("");
    String block = longestBlock(whole);
    String text = block == null ? whole : block;
    if (text.isBlank()) {
      throw new UnusableAnswer("it is empty");
    }
    try {
      if (shown != null && PATCH.matcher(text).lookingAt()) {
        return SpecPatch.apply(shown.spec(), patch(text));
      } else if (SPEC.matcher(text).find()) {
        if (shown != null && shown.partial()) {
          throw new UnusableAnswer(
              "it is a whole spec, and would lose the nodes left out; send a patch");
        }
        return SpecReader.read(text).tree();
      } else if (piece != null && (block != null || piece.python())) {
        // Outside a fence, only a parser can tell code from an apology.
        return piece.around(text.stripTrailing());
      }
      throw new UnusableAnswer("it has no spec with dag_id and nodes in a fenced block");
    } catch (UnreadableSpecException | PatchException e) {
      throw new UnusableAnswer(String.valueOf(e.getMessage()));
    }
  }

  private static List<PatchOperation> patch(String text) throws UnusableAnswer {
    String document =
        text.strip().startsWith("[") ? "{\"patch\": " + text + "}" : "patch:\n" + text;
    List<PatchOperation> steps = new ArrayList<>();
    for (JsonNode step : SpecReader.read(document).tree().path("patch")) {
      PatchOperation operation = PatchOperation.read(step);
      if (operation == null) {
        throw new UnusableAnswer("each step of a patch needs an op and a path");
      }
      steps.add(operation);
    }
    return steps;
  }

  /** A block ends at a fence like its first, so an indented one in a YAML text stays inside. */
  private static @Nullable String longestBlock(String text) throws UnusableAnswer {
    String longest = null;
    String fence = null;
    StringBuilder block = new StringBuilder();
    for (String line : text.lines().toList()) {
      if (fence == null) {
        fence =
            OPENING.matcher(line).matches() ? line.substring(0, line.lastIndexOf('`') + 1) : null;
        block.setLength(0);
      } else if (line.stripTrailing().equals(fence)) {
        fence = null;
        longest = longest == null || block.length() > longest.length() ? block.toString() : longest;
      } else {
        block.append(line).append('\n');
      }
    }
    if (fence != null) {
      throw new UnusableAnswer("it ends inside a fenced block, as if cut off");
    }
    return longest;
  }
}
