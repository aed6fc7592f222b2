package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Mapping;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a task passes to its function.
 *
 * @param positional how many arguments go by position
 * @param keywords each keyword, and where the spec gives it
 * @param open whether there may be more, known only when the task runs
 */
record TaskArguments(int positional, Map<String, SpecPath> keywords, boolean open) {
  /** One for each call that the spec spells out: a literal {@code expand_kwargs} has several. */
  static List<TaskArguments> of(TaskFunction task) {
    Node node = task.node();
    Mapping mapping = node.mapping();
    if (!task.isDecorated()) {
      return List.of(ofOperator(node, mapping));
    }
    Map<String, SpecPath> keywords = paths(Map.of(), node.inputs());
    Argument calls = mapping == null ? null : mapping.expandKwargs();
    if (calls == null) {
      return List.of(
          new TaskArguments(
              0, mapping == null ? keywords : paths(keywords, mapping.expand()), false));
    }
    if (!(calls.value() instanceof Value.Items list) || list.items().isEmpty()) {
      return List.of(new TaskArguments(0, keywords, true));
    }
    List<TaskArguments> all = new ArrayList<>();
    for (int i = 0; i < list.items().size(); i++) {
      Argument call = new Argument("", list.items().get(i), calls.path().child(i));
      all.add(
          new TaskArguments(
              0, paths(keywords, call.entries()), !(call.value() instanceof Value.Entries)));
    }
    return all;
  }

  private static TaskArguments ofOperator(Node node, @Nullable Mapping mapping) {
    Argument positional = node.effective("op_args");
    Argument keywords = node.effective("op_kwargs");
    boolean open =
        (mapping != null
                && (mapping.expandKwargs() != null
                    || mapping.expand().containsKey("op_args")
                    || mapping.expand().containsKey("op_kwargs")))
            || !isLiteral(positional, Value.Items.class)
            || !isLiteral(keywords, Value.Entries.class);
    return new TaskArguments(
        positional != null && positional.value() instanceof Value.Items list
            ? list.items().size()
            : 0,
        paths(Map.of(), keywords == null ? Map.of() : keywords.entries()),
        open);
  }

  private static boolean isLiteral(@Nullable Argument argument, Class<? extends Value> kind) {
    return argument == null
        || argument.value() instanceof Value.None
        || kind.isInstance(argument.value());
  }

  private static Map<String, SpecPath> paths(
      Map<String, SpecPath> first, Map<String, Argument> more) {
    if (more.isEmpty()) {
      return first;
    }
    Map<String, SpecPath> all = new LinkedHashMap<>(first);
    more.forEach((name, argument) -> all.put(name, argument.path()));
    return all;
  }
}
