package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.secrets.Scrubber;
import io.autoair.runtime.authoring.Notes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is worth keeping of a log of any size: its exception, wherever that is, and its end. */
final class LogTail {
  /** Logs take as few as two characters a token. */
  private static final int RESULT_CHARACTERS = 12_000;

  private static final int KEPT_CHARACTERS = 100_000;
  private static final int LINE_CHARACTERS = 1_000;
  private static final int TRACEBACK_CHARACTERS = 4_000;
  private static final int PEM_LINES = 120;
  private static final Pattern RAISED = Pattern.compile("(?m)\\b\\w{0,60}(?:Error|Exception): .*");
  private static final Set<String> ROUTINE_KEYS =
      Set.of(
          "event",
          "timestamp",
          "level",
          "logger",
          "chan",
          "filename",
          "lineno",
          "error_detail",
          "sources");

  private final int wanted;
  private final Deque<JsonNode> kept = new ArrayDeque<>();
  private int keptCharacters;
  private int events;
  private int pemLinesLeft;
  private @Nullable Traceback traceback;
  private boolean tracebackFailedTheTask;
  private @Nullable JsonNode lastError;

  LogTail(int wanted) {
    this.wanted = wanted;
  }

  void add(JsonNode event) {
    String message = message(event);
    if (message.startsWith("::group::")
        || message.startsWith("::endgroup::")
        || insideKey(message)) {
      return;
    }
    // A failing callback logs its own exception after the task's.
    if (!event.path("error_detail").isEmpty() && !tracebackFailedTheTask) {
      traceback = new Traceback(event.path("error_detail"));
      tracebackFailedTheTask = message.startsWith("Task failed");
    }
    String level = event.path("level").asText();
    if (level.equals("error") || level.equals("critical")) {
      lastError = event;
    }
    events++;
    kept.add(event);
    keptCharacters += message.length();
    while (kept.size() > wanted || keptCharacters > KEPT_CHARACTERS) {
      keptCharacters -= message(kept.remove()).length();
    }
  }

  /** A printed key is many events, and the tail may begin after the line that gives it away. */
  private boolean insideKey(String message) {
    if (pemLinesLeft > 0) {
      pemLinesLeft = message.contains("-----END") ? 0 : pemLinesLeft - 1;
      return !message.contains(" ") || pemLinesLeft == 0;
    }
    if (message.contains("PRIVATE KEY")
        && message.contains("-----BEGIN")
        && !message.contains("-----END")) {
      pemLinesLeft = PEM_LINES;
    }
    return false;
  }

  /** Without a structured exception, the likeliest line. Tasks log errors and go on, too. */
  @Nullable String exception(boolean failed, Scrubber scrubber) {
    if (!failed && !tracebackFailedTheTask) {
      return null;
    }
    Optional<String> found =
        Optional.ofNullable(traceback)
            .map(Traceback::summary)
            .map(scrubber::scrub)
            .or(
                () ->
                    kept.stream()
                        .flatMap(event -> RAISED.matcher(scrubber.scrub(message(event))).results())
                        .map(match -> match.group())
                        .reduce((earlier, later) -> later))
            .or(() -> Optional.ofNullable(lastError).map(LogTail::message).map(scrubber::scrub));
    return found.map(text -> Excerpt.of(text, LINE_CHARACTERS)).orElse(null);
  }

  String text(Scrubber scrubber, Notes notes) {
    String head =
        traceback == null
            ? ""
            : Excerpt.of(scrubber.scrub(traceback.text()), TRACEBACK_CHARACTERS) + "\n\n";
    Deque<String> lines = new ArrayDeque<>();
    int room = RESULT_CHARACTERS - head.length();
    for (var newestFirst = kept.descendingIterator(); newestFirst.hasNext(); ) {
      String line = Excerpt.of(scrubber.scrub(line(newestFirst.next())), LINE_CHARACTERS);
      room -= line.length() + 1;
      if (room < 0) {
        break;
      }
      lines.addFirst(line);
    }
    if (lines.size() < events) {
      notes.add("The log is cut to the last " + lines.size() + " of its " + events + " lines.");
    }
    return head + String.join("\n", lines);
  }

  private static String message(JsonNode event) {
    JsonNode message = event.isObject() ? event.path("event") : event;
    return message.isContainerNode() ? message.toString() : ClippedStrings.text(message);
  }

  private static String line(JsonNode event) {
    StringJoiner line = new StringJoiner(" ");
    String time = event.path("timestamp").asText("");
    if (time.length() >= 19) {
      line.add(time.substring(11, 19));
    }
    if (event.hasNonNull("level")) {
      line.add(event.path("level").asText().toUpperCase(Locale.ROOT));
    }
    line.add(message(event).stripTrailing());
    event.forEachEntry(
        (key, value) -> {
          if (!ROUTINE_KEYS.contains(key)) {
            line.add(key + "=" + (value.isTextual() ? ClippedStrings.text(value) : value));
          }
        });
    return line.toString();
  }
}
