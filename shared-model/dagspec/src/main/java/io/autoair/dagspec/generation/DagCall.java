package io.autoair.dagspec.generation;

import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Value;
import java.util.ArrayList;
import java.util.List;

/** The call of {@code DAG}. */
final class DagCall {
  private DagCall() {}

  static Py of(Dag dag, Names names, Expressions expressions) {
    List<Py> arguments = new ArrayList<>();
    arguments.add(Py.keyword("dag_id", Py.text(dag.id())));
    arguments.add(Py.keyword("schedule", schedule(dag, names, expressions)));
    boolean hasFiles = !dag.files().isEmpty();
    List<Argument> rest =
        dag.arguments().values().stream()
            .filter(argument -> !argument.name().equals("schedule"))
            .filter(argument -> !(hasFiles && argument.name().equals("template_searchpath")))
            .toList();
    expressions.keywords(arguments, rest);
    if (hasFiles) {
      arguments.add(Py.keyword("template_searchpath", searchPath(dag, names, expressions)));
    }
    return Py.tallCall(names.imported("airflow.sdk.DAG"), arguments);
  }

  /** Airflow takes a cron's zone from the start date. With no such date the timetable names it. */
  private static Py schedule(Dag dag, Names names, Expressions expressions) {
    Value schedule = dag.value("schedule");
    Argument inherited = dag.defaults().get("start_date");
    Value start =
        dag.value("start_date") instanceof Value.None && inherited != null
            ? inherited.value()
            : dag.value("start_date");
    if (schedule instanceof Value.Text cron
        && !cron.value().equals("@once")
        && !cron.value().equals("@continuous")
        && !(start instanceof Value.Moment)
        && !dag.zone().getId().equals("UTC")) {
      return Py.call(
          names.imported("airflow.timetables.trigger.CronTriggerTimetable"),
          List.of(Py.text(cron.value()), Py.keyword("timezone", Py.text(dag.zone().getId()))));
    }
    return expressions.of(schedule);
  }

  private static Py searchPath(Dag dag, Names names, Expressions expressions) {
    List<Py> folders = new ArrayList<>();
    String folder = Literals.oneLine(CodeGenerator.filesFolder(dag.id()));
    folders.add(
        new Py.Atom(
            "str(" + names.imported("pathlib.Path") + "(__file__).parent / " + folder + ")", true));
    Value given = dag.value("template_searchpath");
    if (given instanceof Value.Items list) {
      list.items().forEach(item -> folders.add(expressions.of(item)));
    } else if (given instanceof Value.Text) {
      folders.add(expressions.of(given));
    }
    return new Py.Brackets("[", folders, "]", false);
  }
}
