package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.catalog.Removals;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.jinja.Reference;
import io.autoair.dagspec.jinja.Template;
import java.util.function.Supplier;

/** Jinja where Airflow does not render it. */
final class UnrenderedJinja {
  static final Rule RULE =
      new Rule(
          "jinja-not-rendered",
          Severity.WARNING,
          "Airflow renders only an operator's templated fields, and passes any other value on with"
              + " its braces.");

  private final JinjaEnvironment environment;
  private final Findings findings;

  UnrenderedJinja(JinjaEnvironment environment, Findings findings) {
    this.environment = environment;
    this.findings = findings;
  }

  /**
   * Braces count only when they read one of Airflow's variables: others are for another program.
   */
  void check(String text, SpecPath path, Supplier<String> message) {
    for (Reference reference : Template.read(text).references()) {
      String name = reference.variable().text();
      if (environment.defines(name) || Removals.contextKey(name) != null) {
        findings.add(
            RULE.at(path, message.get()).onLine(Template.line(text, reference.variable().start())));
        return;
      }
    }
  }
}
