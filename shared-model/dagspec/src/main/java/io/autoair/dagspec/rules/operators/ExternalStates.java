package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.model.Argument;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The states that ExternalTaskSensor waits for: each fits what is awaited, and has one meaning. */
final class ExternalStates {
  private static final List<String> OF_RUNS = List.of("queued", "running", "success", "failed");

  private ExternalStates() {}

  static void check(Call call, Argument allowed, List<String> others) {
    boolean wholeRun =
        Stream.of("external_task_id", "external_task_ids", "external_task_group_id")
            .allMatch(call::isUnset);
    Map<String, String> meanings = new HashMap<>();
    if (call.isUnset(allowed.name())) {
      meanings.put("success", "the default of " + allowed.name());
    }
    for (Argument list :
        Stream.concat(Stream.of(allowed), others.stream().map(call::get))
            .filter(Objects::nonNull)
            .toList()) {
      for (Literals.Word state : Literals.words(list)) {
        String earlier = meanings.putIfAbsent(state.text(), "in " + list.name());
        if (earlier != null) {
          call.refuse(
              state.path(),
              quote(state.text()) + " is already " + earlier + "; give each state once");
        }
        if (wholeRun && !OF_RUNS.contains(state.text())) {
          call.refuse(
              state.path(),
              quote(state.text())
                  + " is not a state of a DAG run; use one of "
                  + String.join(", ", OF_RUNS)
                  + ", or name a task to wait for");
        }
      }
    }
  }
}
