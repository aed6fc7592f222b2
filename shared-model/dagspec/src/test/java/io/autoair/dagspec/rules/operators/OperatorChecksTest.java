package io.autoair.dagspec.rules.operators;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.PackagedText;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.validation.Validator;
import io.autoair.testing.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The wording and the fixes. {@code AirflowAgreementTest} holds the verdicts to real Airflow. */
class OperatorChecksTest {
  private final List<Finding> findings =
      new Validator(Catalog.bundled())
          .validate(SpecReader.read(PackagedText.of(getClass(), "/operators/mistakes.yaml")).tree())
          .findings();

  @Test
  void eachMistakeIsExplained() {
    Snapshot.check(
        "operator-mistakes.txt",
        findings.stream()
            .map(
                found ->
                    "%s %s %s%n  %s%n%s"
                        .formatted(
                            found.severity(),
                            found.rule(),
                            found.path(),
                            found.message(),
                            fix(found)))
            .collect(Collectors.joining()));
  }

  @Test
  void nearMissesPass() {
    assertThat(findings).isNotEmpty().noneMatch(found -> found.path().startsWith("/nodes/ok"));
  }

  @Test
  void everyRowOfTheTableFitsTheCatalog() {
    Catalog catalog = Catalog.bundled();
    Set<Constraints.Row> used = new HashSet<>();
    for (CatalogClass type :
        Stream.concat(catalog.classes().stream(), catalog.decorators().stream()).toList()) {
      Constraints.of(type).stream()
          .filter(
              row ->
                  type.parameters().containsKey(row.argument())
                      || row.argument().equals("python_callable"))
          .forEach(used::add);
    }
    assertThat(used).containsAll(Constraints.ROWS);
  }

  private static String fix(Finding found) {
    return found.fix() == null ? "" : "  " + new ObjectMapper().valueToTree(found.fix()) + "\n";
  }
}
