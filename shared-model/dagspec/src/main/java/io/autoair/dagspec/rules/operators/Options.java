package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Words that must come from a list, such as the defaults of a human-in-the-loop task. */
final class Options {
  private Options() {}

  static void among(Call call, Argument argument, List<String> options) {
    Set<String> offered = new HashSet<>(options);
    for (Literals.Word word : Literals.words(argument)) {
      if (!offered.contains(word.text())) {
        String cause = quote(word.text()) + " is not among the options; ";
        Optional<String> nearest = Spelling.nearest(word.text(), options);
        if (nearest.isEmpty()) {
          call.refuse(word.path(), cause + "use one of them, such as " + quote(options.get(0)));
        } else {
          call.refuse(
              word.path(),
              cause + "did you mean " + quote(nearest.get()) + "?",
              argument.value() instanceof Value.Entries
                  ? PatchOperation.move(word.path(), word.path().sibling(nearest.get()))
                  : PatchOperation.replace(word.path(), nearest.get()));
        }
      }
    }
  }

  /** The operands are an argument, and the options that hold without it. */
  static void amongUnless(Call call, Argument argument, List<String> operands) {
    if (call.get(operands.get(0)) == null) {
      among(call, argument, operands.subList(1, operands.size()));
    }
  }

  static void offered(Call call, Argument argument, List<String> source) {
    Argument options = call.get(source.get(0));
    if (options != null && options.value() instanceof Value.Items list && !list.items().isEmpty()) {
      List<String> texts = Literals.words(options).stream().map(Literals.Word::text).toList();
      if (texts.size() == list.items().size()) {
        among(call, argument, texts);
      }
    }
  }

  static void single(Call call, Argument argument, List<String> none) {
    if (isSeveral(argument)) {
      call.refuse(argument.path(), "only one option can be chosen; keep one default");
    }
  }

  static void singleUnless(Call call, Argument argument, List<String> flag) {
    Node task = call.task();
    boolean canBeSet =
        task != null && task.type() != null && task.type().parameters().containsKey(flag.get(0));
    if (canBeSet && isSeveral(argument) && call.isUnset(flag.get(0))) {
      call.refuse(
          argument.path(),
          "only one option can be chosen; keep one default, or set "
              + quote(flag.get(0))
              + " to true");
    }
  }

  private static boolean isSeveral(Argument argument) {
    return argument.value() instanceof Value.Items list && list.items().size() > 1;
  }
}
