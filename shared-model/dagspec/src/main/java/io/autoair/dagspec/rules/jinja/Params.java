package io.autoair.dagspec.rules.jinja;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.jinja.Reference;
import io.autoair.dagspec.jinja.Template.Absence;
import io.autoair.dagspec.jinja.Word;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Mapping;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Params that a template reads and that neither the DAG nor the task declares. */
final class Params implements TemplateCheck {
  static final Rule UNKNOWN =
      new Rule(
          "unknown-param",
          Severity.ERROR,
          "A task fails when its template reads a param that is not declared, unless the run's conf"
              + " happens to supply it.");
  static final Rule SHADOWED =
      new Rule(
          "param-hidden-by-method",
          Severity.WARNING,
          "After a dot Jinja finds a map's methods before its keys, so params.items is a method and"
              + " not the param.");

  static final Set<String> MAP_METHODS =
      Set.of("clear", "copy", "get", "items", "keys", "pop", "setdefault", "update", "values");

  private final Dag dag;
  private final JinjaEnvironment environment;
  private final Set<String> ofDag;
  private final Map<Integer, Boolean> mappedOverParams = new HashMap<>();
  private final Suggestions suggestions = new Suggestions();

  Params(Dag dag, JinjaEnvironment environment) {
    this.dag = dag;
    this.environment = environment;
    ofDag = dag.params().keySet();
  }

  static Set<String> declared(Dag dag, Scope scope) {
    Node task = scope.task();
    return (task == null ? dag.params() : dag.params(task)).keySet();
  }

  @Override
  public void check(Rendering rendering) {
    for (Reference reference : rendering.template.references()) {
      if (reference.chain().size() == 1 || !reference.variable().text().equals("params")) {
        continue;
      }
      Word name = reference.chain().get(1);
      boolean dotted = rendering.source.charAt(name.start() - 1) == '.';
      if (dotted && MAP_METHODS.contains(name.text())) {
        checkMethod(rendering, reference, name);
      } else if (!declares(rendering.scope.task(), name.text())) {
        reportUnknown(rendering, reference, name, dotted);
      }
    }
  }

  private void checkMethod(Rendering rendering, Reference reference, Word name) {
    if (!reference.called() && declares(rendering.scope.task(), name.text())) {
      String key = "['" + name.text() + "']";
      rendering.report(
          SHADOWED,
          true,
          new Word("." + name.text(), name.start() - 1),
          "params." + name.text() + " is a method of the map; write params" + key,
          key);
    }
  }

  private boolean declares(@Nullable Node task, String name) {
    return ofDag.contains(name)
        || (task != null
            && (has(task.arguments().get("params"), name)
                || has(task.defaults().get("params"), name)));
  }

  private static boolean has(@Nullable Argument params, String name) {
    return params != null
        && params.value() instanceof Value.Entries map
        && map.entries().containsKey(name);
  }

  private void reportUnknown(Rendering rendering, Reference reference, Word name, boolean dotted) {
    Absence absence = rendering.template.absence(reference, 1);
    if (absence == Absence.HANDLED || !allKnown(rendering.scope.task())) {
      return;
    }
    String meant = suggestions.nearest(name.text(), () -> declared(dag, rendering.scope));
    boolean writable = meant != null && meant.matches(dotted ? "[^\\W\\d]\\w*" : "[^'\"\\\\]*");
    String advice =
        meant == null
            ? "declare it under params, or give it a fallback with | default(...)"
            : "use " + (writable ? quote(meant) : "params[" + quote(meant) + "]");
    rendering.report(
        UNKNOWN,
        absence == Absence.FAILS && environment.isStrict(),
        name,
        "no param is named " + quote(name.text()) + "; " + advice,
        writable ? meant : null);
  }

  private boolean allKnown(@Nullable Node task) {
    if (task == null) {
      return !dag.value("params").isUnknown() && !dag.value("default_args").isUnknown();
    }
    Mapping mapping = task.mapping();
    return dag.knowsParams(task)
        && (mapping == null
            || !mappedOverParams.computeIfAbsent(task.index(), index -> mayGiveParams(mapping)));
  }

  private static boolean mayGiveParams(Mapping mapping) {
    Argument rows = mapping.expandKwargs();
    if (rows == null) {
      return mapping.expand().containsKey("params");
    }
    return !(rows.value() instanceof Value.Items list)
        || list.items().stream()
            .anyMatch(
                row -> !(row instanceof Value.Entries map) || map.entries().containsKey("params"));
  }
}
