package io.autoair.dagspec.rules.jinja;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.catalog.Removal;
import io.autoair.dagspec.catalog.Removals;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.jinja.Reference;
import io.autoair.dagspec.jinja.Template.Absence;
import io.autoair.dagspec.jinja.Word;
import io.autoair.dagspec.model.Dag;

/** Variables that Airflow does not give a template. */
final class Variables implements TemplateCheck {
  static final Rule REMOVED =
      new Rule(
          "removed-template-variable",
          Severity.ERROR,
          "A task fails when its template reads a variable that Airflow 3 removed.");
  static final Rule UNKNOWN =
      new Rule(
          "unknown-template-variable",
          Severity.ERROR,
          "A task fails when its template reads a variable, macro or attribute that is undefined.");

  private final Dag dag;
  private final JinjaEnvironment environment;
  private final Suggestions suggestions = new Suggestions();

  Variables(Dag dag, JinjaEnvironment environment) {
    this.dag = dag;
    this.environment = environment;
  }

  @Override
  public void check(Rendering rendering) {
    for (Reference reference : rendering.template.references()) {
      Word variable = reference.variable();
      if (environment.defines(variable.text()) || rendering.scope.adds(variable.text())) {
        continue;
      }
      Absence absence = rendering.template.absence(reference, 0);
      if (absence == Absence.HANDLED) {
        continue;
      }
      boolean certain =
          absence == Absence.FAILS && environment.isStrict() && environment.knowsVariables();
      Removal removal = Removals.contextKey(variable.text());
      if (removal != null) {
        removed(rendering, variable, removal, certain);
      } else if (environment.knowsVariables()) {
        unknown(rendering, variable, certain);
      }
    }
  }

  private static void removed(
      Rendering rendering, Word variable, Removal removal, boolean certain) {
    String instead = Vocabulary.instead(variable.text());
    rendering.report(
        REMOVED,
        certain,
        variable,
        "Airflow 3 removed '" + variable.text() + "' from templates; " + removal.advice(),
        instead == null ? removal.replacement() : instead);
  }

  private void unknown(Rendering rendering, Word variable, boolean certain) {
    String name = variable.text();
    String meant =
        suggestions.spend() && Params.declared(dag, rendering.scope).contains(name)
            ? "params." + name
            : Vocabulary.instead(name);
    if (meant == null && dag.catalog().macros().contains(name)) {
      meant = "macros." + name;
    }
    boolean listed = dag.catalog().contextKeys().contains(name);
    if (meant == null && !listed) {
      meant = suggestions.slip(name, environment::variables);
    }
    rendering.reportUnknown(
        UNKNOWN,
        // A later Airflow may supply a key that 3.1 only lists.
        certain && (!listed || dag.catalog().environment().airflowVersion().startsWith("3.1.")),
        variable,
        "the template reads " + quote(name) + ", which is undefined",
        meant,
        "make it a param and read it from params, add it to user_defined_macros, or, if the braces"
            + " are for another program, put them between {% raw %} and {% endraw %}");
  }
}
