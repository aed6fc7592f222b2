package io.autoair.dagspec.rules.operators;

import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what is plainly written in an argument, and nothing that is computed. */
final class Literals {
  /** A piece of text and where it stands. */
  record Word(String text, SpecPath path) {}

  private Literals() {}

  static @Nullable String text(Argument argument) {
    return argument.value() instanceof Value.Text text ? text.value() : null;
  }

  /** Text that Jinja leaves as it is. */
  static @Nullable String finalText(Argument argument) {
    String text = text(argument);
    return text == null || hasJinja(text) ? null : text;
  }

  static boolean hasJinja(String text) {
    return text.contains("{{") || text.contains("{%") || text.contains("{#");
  }

  /** A number, or a duration's whole seconds. */
  static @Nullable Double number(@Nullable Argument argument) {
    Value value = argument == null ? null : argument.value();
    if (value instanceof Value.Int whole) {
      return whole.value().doubleValue();
    }
    if (value instanceof Value.Span span) {
      return (double) span.value().toSeconds();
    }
    return value instanceof Value.Real real ? real.value() : null;
  }

  /** One text, the texts of a list, or the keys of a map. */
  static List<Word> words(Argument argument) {
    List<Word> words = new ArrayList<>();
    if (argument.value() instanceof Value.Text text) {
      words.add(new Word(text.value(), argument.path()));
    } else if (argument.value() instanceof Value.Items list) {
      for (int index = 0; index < list.items().size(); index++) {
        if (list.items().get(index) instanceof Value.Text text) {
          words.add(new Word(text.value(), argument.path().child(index)));
        }
      }
    } else {
      argument.entries().forEach((key, entry) -> words.add(new Word(key, entry.path())));
    }
    return words;
  }
}
