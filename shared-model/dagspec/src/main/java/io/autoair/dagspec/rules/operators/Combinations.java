package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.model.Argument;
import java.util.List;

/** Constraints between two arguments. */
final class Combinations {
  private Combinations() {}

  static void notBoth(Call call, Argument argument, List<String> other) {
    if (call.isSet(argument.name()) && call.isSet(other.get(0))) {
      call.refuse(
          argument.path(),
          quote(argument.name()) + " and " + quote(other.get(0)) + " exclude each other; keep one");
    }
  }

  static void either(Call call, Argument argument, List<String> other) {
    if (call.isUnset(argument.name()) && call.isUnset(other.get(0))) {
      call.refuse(
          argument.path(),
          quote(argument.name()) + " or " + quote(other.get(0)) + " needs a value; give one");
    }
  }

  /** With the flag, the constructor parses the argument, which is before Jinja is rendered. */
  static void literalWhen(Call call, Argument argument, List<String> flag) {
    String text = Literals.text(argument);
    boolean hasNoDate =
        text != null && (Literals.hasJinja(text) || text.chars().noneMatch(Character::isDigit));
    if (hasNoDate && call.isSet(flag.get(0))) {
      call.refuse(
          argument.path(),
          "with %s, %s is read before Jinja is rendered; give a date, or remove %s"
              .formatted(quote(flag.get(0)), quote(argument.name()), quote(flag.get(0))));
    }
  }

  static void python3(Call call, Argument argument, List<String> none) {
    String version = Literals.text(argument);
    if (version == null || version.isEmpty() || version.startsWith("3")) {
      return;
    }
    Argument keywords = call.get("op_kwargs");
    boolean passesArguments =
        call.isSet("op_args")
            || (keywords != null && !keywords.entries().isEmpty())
            || (call.task() != null && !call.task().inputs().isEmpty());
    if (passesArguments) {
      call.refuse(
          argument.path(),
          "arguments reach the function only when the version starts with 3; write one such as '3.12'");
    }
  }
}
