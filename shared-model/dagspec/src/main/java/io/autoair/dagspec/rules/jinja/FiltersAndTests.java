package io.autoair.dagspec.rules.jinja;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.jinja.Template.Use;
import java.util.Set;
import java.util.stream.Stream;

/** Filters and tests that Jinja does not have. */
final class FiltersAndTests implements TemplateCheck {
  static final Rule RULE =
      new Rule(
          "unknown-template-filter",
          Severity.ERROR,
          "A task fails when its template uses a filter or test that Airflow's Jinja lacks.");

  private final JinjaEnvironment environment;
  private final Suggestions suggestions = new Suggestions();

  FiltersAndTests(JinjaEnvironment environment) {
    this.environment = environment;
  }

  @Override
  public void check(Rendering rendering) {
    for (Use filter : rendering.template.filters()) {
      if (!Vocabulary.FILTERS.contains(filter.name().text()) && environment.knowsFilters()) {
        checkOwnFilter(rendering, filter);
      }
    }
    for (Use test : rendering.template.tests()) {
      String name = test.name().text();
      if (!Vocabulary.TESTS.contains(name)) {
        rendering.reportUnknown(
            RULE,
            !test.conditional(),
            test.name(),
            "Jinja has no test " + quote(name),
            name.equals("null") ? "none" : suggestions.slip(name, () -> Vocabulary.TESTS),
            "use one such as defined, none, string or number, or compare with ==");
      }
    }
  }

  private void checkOwnFilter(Rendering rendering, Use filter) {
    String name = filter.name().text();
    Set<String> own = environment.ownFilters();
    if (!own.contains(name)) {
      String meant =
          suggestions.slip(
              name, () -> Stream.concat(own.stream(), Vocabulary.FILTERS.stream()).toList());
      rendering.reportUnknown(
          RULE,
          !filter.conditional(),
          filter.name(),
          "Jinja has no filter " + quote(name),
          rendering.source.startsWith(name, filter.name().start()) ? meant : null,
          "add it to user_defined_filters, or call a method of the value instead");
    }
  }
}
