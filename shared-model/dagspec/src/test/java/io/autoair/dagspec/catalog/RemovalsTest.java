package io.autoair.dagspec.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.testing.RealParts;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemovalsTest {
  @Test
  void airflowAgreesWithEveryRow(@TempDir Path home) {
    Path data = Path.of("src/main/resources/io/autoair/dagspec/catalog").toAbsolutePath();
    Path wrongRows = home.resolve("wrong.txt");
    RealParts.python(
            home,
            Path.of("src/test/resources/catalog/check_removals.py").toAbsolutePath(),
            data.resolve("removals.tsv"),
            data.resolve("bundled.json"),
            wrongRows)
        .run()
        .successfulOutput();
    assertThat(wrongRows).content().isEmpty();
  }

  @Test
  void aMovedModuleTakesItsNamesAlong() {
    assertThat(Removals.importPath("airflow.operators.bash_operator.BashOperator"))
        .extracting(Removal::replacement, Removal::stillWorks)
        .containsExactly("airflow.providers.standard.operators.bash.BashOperator", false);
    assertThat(Removals.importPath("airflow.operators.dummy.DummyOperator").replacement())
        .endsWith(".EmptyOperator");
    assertThat(Removals.importPath("Dataset.of.mine")).isNull();
    assertThat(Removals.importPath("airflow.sdk.DAG")).isNull();
  }

  @Test
  void anArgumentIsRemovedOnlyFromTheClassesThatHadIt() {
    Catalog catalog = Catalog.bundled();
    assertThat(Removals.argument(catalog.dag(), "schedule_interval").replacement())
        .isEqualTo("schedule");
    assertThat(Removals.argument(catalog.decorator("python"), "provide_context")).isNotNull();
    assertThat(Removals.argument(catalog.baseOperator(), "provide_context")).isNull();
  }
}
