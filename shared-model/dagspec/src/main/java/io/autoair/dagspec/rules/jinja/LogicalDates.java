package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.jinja.Reference;
import io.autoair.dagspec.jinja.Template.Absence;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.schedule.Timetables;

/** Date variables in a DAG that assets trigger. */
final class LogicalDates implements TemplateCheck {
  static final Rule RULE =
      new Rule(
          "no-logical-date",
          Severity.ERROR,
          "A run that an asset triggers has no logical date or data interval, so a template that"
              + " reads ds or its kin fails the task.");

  private final JinjaEnvironment environment;
  private final boolean always;
  private final boolean sometimes;

  LogicalDates(Dag dag, JinjaEnvironment environment) {
    this.environment = environment;
    always = Timetables.isAssetsOnly(dag.value("schedule"));
    sometimes = Timetables.className(dag.value("schedule")).equals("AssetOrTimeSchedule");
  }

  @Override
  public void check(Rendering rendering) {
    if (!always && !sometimes) {
      return;
    }
    for (Reference reference : rendering.template.references()) {
      String name = reference.variable().text();
      // A use in a branch is most likely behind a test of the kind of run.
      if (Vocabulary.DATED.contains(name)
          && !environment.isMacro(name)
          && rendering.template.absence(reference, 0) == Absence.FAILS) {
        boolean formatted = Vocabulary.FILTERS.contains(name);
        String instead = formatted ? "(dag_run.run_after | " + name + ")" : "dag_run.run_after";
        rendering.report(
            RULE,
            always && environment.isStrict() && environment.knowsVariables(),
            reference.variable(),
            "'%s' is undefined in a run that an asset triggers; use %s, the time of the trigger"
                .formatted(name, instead),
            always && formatted ? instead : null);
      }
    }
  }
}
