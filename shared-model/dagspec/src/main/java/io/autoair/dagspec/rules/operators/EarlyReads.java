package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import java.util.List;

/** Templated fields that are also read while the file is parsed, when no task has an output yet. */
final class EarlyReads {
  private EarlyReads() {}

  static void fails(Call call, Argument argument, List<String> none) {
    if (isFromTheRun(argument.value())) {
      call.refuse(argument.path(), message(argument, "fails on"));
    }
  }

  /** The serialiser reads it, to draw the links between DAGs; it passes over a mapped one. */
  static void namesDag(Call call, Argument argument, List<String> none) {
    if (call.task() != null && argument.equals(call.task().effective(argument.name()))) {
      fails(call, argument, none);
    }
  }

  static void loses(Call call, Argument argument, List<String> none) {
    if (isFromTheRun(argument.value())) {
      call.warn(argument.path(), message(argument, "does not wait for"));
    }
  }

  static boolean isFromTheRun(Value value) {
    return value instanceof Value.Output || value instanceof Value.GroupInput;
  }

  private static String message(Argument argument, String verb) {
    String advice =
        argument.value() instanceof Value.Output output
            ? "write \"{{ ti.xcom_pull(task_ids=%s) }}\" and add that task to after"
                .formatted(quote(output.taskId()))
            : "give a fixed value, or map this task in place of its group";
    return "Airflow reads %s early, and %s a value that comes from the run; %s"
        .formatted(quote(argument.name()), verb, advice);
  }
}
