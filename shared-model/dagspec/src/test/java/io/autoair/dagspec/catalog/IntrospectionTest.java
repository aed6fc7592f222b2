package io.autoair.dagspec.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.dagspec.catalog.Environment.Problem;
import io.autoair.dagspec.catalog.ValueType.Kind;
import io.autoair.testing.RealParts;
import io.autoair.testing.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntrospectionTest {
  @TempDir Path home;

  @Test
  void theBundledCatalogIsWhatTheScriptFinds() throws IOException {
    Snapshot.check(
        Path.of("src/main/resources/io/autoair/dagspec/catalog/bundled.json").toAbsolutePath(),
        introspect("--no-summaries"));
  }

  @Test
  void findsATeamsOwnOperatorsAmongBrokenModules() throws IOException {
    write("plugins/a_quits.py", "import sys\nprint('noise')\nsys.exit('no licence')\n");
    write("plugins/b_broken.py", "def (:\n");
    write(
        "plugins/company/operators.py",
        Files.readString(Path.of("src/test/resources/catalog/company_operators.py")));
    write(
        "dags/common/more.py",
        "from company.operators import ExportOperator as E\nclass NightlyExport(E): pass\n");
    write("dags/broken_provider-1.dist-info/METADATA", "Name: broken-provider\nVersion: 1\n");
    write(
        "dags/broken_provider-1.dist-info/entry_points.txt",
        "[apache_airflow_provider]\nprovider_info=missing_module:get_provider_info\n");

    String json = introspect("common");
    Catalog catalog = Catalog.parse(json);

    assertThat(catalog.environment().problems())
        .contains(new Problem("a_quits", "SystemExit: no licence"))
        .extracting(Problem::source)
        .contains("b_broken", "broken-provider");
    assertThat(catalog.named("BashOperator")).hasSize(1);
    assertThat(catalog.named("common.more.NightlyExport")).hasSize(1);
    assertThat(catalog.named("UnfinishedOperator")).isEmpty();
    assertThat(catalog.named("LenientOperator").get(0).acceptsAnyKeyword()).isTrue();
    assertThat(catalog.macros()).contains("company", "company.fiscal_year", "ds_add");
    assertThat(json).doesNotContain("written-in-code", home.toString());

    CatalogClass export = catalog.named("company.operators.ExportOperator").get(0);
    Map<String, Parameter> parameters = export.parameters();
    assertThat(catalog.summary(export)).isEqualTo("Exports a table.");
    assertThat(export.acceptsAnyKeyword()).isFalse();
    assertThat(parameters).containsKeys("legacy", "env").doesNotContainKey("bash_command");
    assertThat(parameters.get("table").type()).isEqualTo(ValueType.of(Kind.STRING));
    assertThat(parameters.get("window").type().allows(Kind.DURATION)).isTrue();
    assertThat(parameters.get("client").type()).isEqualTo(ValueType.ANY);
    assertThat(parameters.get("speed").type().form(Kind.CHOICE).className())
        .isEqualTo("company.operators.Speed");
  }

  private String introspect(String argument) throws IOException {
    for (Map.Entry<String, String> file : IntrospectionScript.files().entrySet()) {
      write("script/" + file.getKey(), file.getValue());
    }
    Path output = home.resolve("catalog.json");
    RealParts.python(home, "script/" + IntrospectionScript.ENTRY_POINT, output, argument)
        .env("PYTHONPATH", home.resolve("dags"))
        .run()
        .successfulOutput();
    return Files.readString(output);
  }

  private void write(String name, String text) throws IOException {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
