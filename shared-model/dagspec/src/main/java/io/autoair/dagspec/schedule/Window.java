package io.autoair.dagspec.schedule;

import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The dates between which a DAG is scheduled, and whether missed runs are made up for. */
public record Window(@Nullable Instant earliest, @Nullable Instant latest, boolean catchup) {
  /** The DAG's own dates bound its tasks'. Without them it runs while any task does. */
  static Window of(Dag dag) {
    List<Node> tasks = dag.nodes().stream().filter(Node::isTask).toList();
    Instant earliest = instant(startDate(dag));
    if (earliest == null) {
      earliest = dates(tasks, "start_date").min(Comparator.naturalOrder()).orElse(null);
    }
    Instant latest = instant(dag.arguments().get("end_date"));
    if (latest == null && dates(tasks, "end_date").count() == tasks.size()) {
      latest = dates(tasks, "end_date").max(Comparator.naturalOrder()).orElse(null);
    }
    return new Window(earliest, latest, dag.value("catchup").equals(new Value.Bool(true)));
  }

  /** The DAG's start date, which Airflow takes from {@code default_args} if it has none. */
  public static @Nullable Argument startDate(Dag dag) {
    return dag.arguments().getOrDefault("start_date", dag.defaults().get("start_date"));
  }

  /** Whether code works out a date or {@code catchup}, so that the window is not known. */
  static boolean isComputed(Dag dag) {
    return dag.value("catchup").isUnknown()
        || Stream.of("start_date", "end_date").anyMatch(name -> isComputed(dag, name));
  }

  private static boolean isComputed(Dag dag, String date) {
    return dag.value(date) instanceof Value.None
        ? dag.value("default_args").isUnknown()
            || dag.nodes().stream()
                .map(node -> node.effective(date))
                .anyMatch(argument -> argument != null && argument.value().isUnknown())
        : dag.value(date).isUnknown();
  }

  private static @Nullable Instant instant(@Nullable Argument date) {
    return date != null && date.value() instanceof Value.Moment moment
        ? moment.value().toInstant()
        : null;
  }

  private static Stream<Instant> dates(List<Node> tasks, String name) {
    return tasks.stream().map(task -> instant(task.effective(name))).filter(Objects::nonNull);
  }

  boolean endsBefore(Instant instant) {
    return latest != null && latest.isBefore(instant);
  }
}
