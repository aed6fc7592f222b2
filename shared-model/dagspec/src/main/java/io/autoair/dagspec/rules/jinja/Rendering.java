package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.jinja.Template;
import io.autoair.dagspec.jinja.Word;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One template in its scope, and the mistakes found in it. A patch replaces the whole text, so each
 * carries every correction: applied one after another, they do not undo each other.
 */
final class Rendering {
  private static final int MOST_MISTAKES = 20;

  private record Mistake(Rule rule, int offset, boolean corrected) {}

  final String source;
  final Template template;
  final Scope scope;

  private final Map<String, Mistake> mistakes = new LinkedHashMap<>();
  private final Map<Word, String> corrections = new TreeMap<>(Comparator.comparingInt(Word::start));

  Rendering(String source, Template template, Scope scope) {
    this.source = source;
    this.template = template;
    this.scope = scope;
  }

  void report(Rule rule, boolean certain, Word word, String message, @Nullable String correction) {
    Mistake mistake = new Mistake(scope.graded(rule, certain), word.start(), correction != null);
    Mistake earlier = mistakes.get(message);
    if (earlier == null || mistake.rule().severity().compareTo(earlier.rule().severity()) < 0) {
      mistakes.put(message, mistake);
    }
    if (correction != null) {
      corrections.put(word, correction);
    }
  }

  /** Reports a name that does not exist, with the one that was meant or else other advice. */
  void reportUnknown(
      Rule rule, boolean certain, Word word, String cause, @Nullable String meant, String advice) {
    report(
        rule,
        certain,
        word,
        cause + "; " + (meant == null ? advice : "use '" + meant + "'"),
        meant);
  }

  void addTo(Findings findings, SpecPath path) {
    if (mistakes.isEmpty()) {
      return;
    }
    PatchOperation patch = PatchOperation.replace(path, corrected());
    mistakes.entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getValue().rule().severity()))
        .limit(MOST_MISTAKES)
        .forEach(
            entry -> {
              Mistake mistake = entry.getValue();
              findings.add(
                  (mistake.corrected()
                          ? mistake.rule().at(path, entry.getKey(), patch)
                          : mistake.rule().at(path, entry.getKey()))
                      .onLine(Template.line(source, mistake.offset())));
            });
  }

  private String corrected() {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Word, String> correction : corrections.entrySet()) {
      if (correction.getKey().start() >= copied) {
        text.append(source, copied, correction.getKey().start()).append(correction.getValue());
        copied = correction.getKey().end();
      }
    }
    return text.append(source, copied, source.length()).toString();
  }
}
