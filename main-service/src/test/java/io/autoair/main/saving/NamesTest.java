package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest extends ToolTest {
  private String savedAs(ObjectNode spec) {
    save(spec);
    return call("get_dag_code", "dag_id", spec.path("dag_id")).path("path").asText();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"email", "airflow", "pendulum", "pandas", "__init__", ".hidden", "..", "-rf"})
  void anIdThatMakesABadFileNameGetsAPrefix(String dagId) {
    assertThat(savedAs(spec(dagId, "true"))).isEqualTo("dag~" + dagId + ".py");
    assertThat(call("list_dags").findValuesAsText("dag_id")).containsExactly(dagId);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sales", "sales.v2-eu", "email_report", "größe", "2026"})
  void anyOtherIdIsTheFileName(String dagId) {
    assertThat(savedAs(spec(dagId, "true"))).isEqualTo(dagId + ".py");
    assertThat(call("list_dags").findValuesAsText("dag_id")).containsExactly(dagId);
  }

  @Test
  void theLongestIdsAreSavedListedAndDeleted() {
    List<String> ids =
        List.of("a".repeat(242), "a".repeat(249) + "1", "a".repeat(249) + "2", "数".repeat(250));
    for (String dagId : ids) {
      ObjectNode spec = spec(dagId, "true");
      spec.putObject("files").put("a.sql", dagId);
      save(spec);
    }
    assertThat(call("list_dags").findValuesAsText("dag_id"))
        .containsExactlyInAnyOrderElementsOf(ids);
    for (String dagId : ids) {
      expect("deleted", delete(dagId, etag(call("delete_dag_spec", "dag_id", dagId))));
    }
    assertThat(dags.toFile().list()).containsExactly(".autoair");
  }

  @Test
  void aDagMovesOnceItImportsAModuleOfItsOwnName() throws IOException {
    assertThat(savedAs(spec("billing", "true").put("preamble", "import billing_rules")))
        .isEqualTo("billing.py");
    assertThat(savedAs(spec("billing", "true").put("preamble", "import os, billing.api")))
        .isEqualTo("dag~billing.py");
    assertThat(live()).containsOnlyKeys("dag~billing.py", "dag~billing.dagspec.json");
    assertThat(savedAs(spec("billing", "true"))).isEqualTo("dag~billing.py");
  }

  @Test
  void aPackageOrAnIgnoreRuleInTheFolderIsAvoided() throws IOException {
    Folders.write(dags, "common/tables.py", "");
    Folders.write(dags, ".airflowignore", "test_*\n*_off.py\n");
    assertThat(savedAs(spec("common", "true"))).isEqualTo("dag~common.py");
    assertThat(savedAs(spec("test_load", "true"))).isEqualTo("dag~test_load.py");
    assertThat(note(confirm(spec("load_off", "true"), "")))
        .contains("Airflow will not load load_off.py");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../outside", "/etc/hostname", "a/b", "a\\b", ""})
  void aPathIsNoDagId(String dagId) throws IOException {
    Folders.write(root, "outside.dagspec.json", spec("outside", "true").toString());
    Folders.write(dags, "a/b.dagspec.json", spec("b", "true").toString());
    for (String tool : List.of("get_dag_spec", "get_dag_code", "delete_dag_spec")) {
      assertThatThrownBy(() -> call(tool, "dag_id", dagId))
          .hasMessageContainingAll("no saved DAG", "list_dags");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"../other.sql", "/tmp/other.sql", "a/../../other.sql", "a.sql/b.sql"})
  void aFileCannotLeaveItsFolder(String path) {
    ObjectNode spec = spec("sales", "true");
    spec.putObject("files").put("a.sql", "").put(path, "");
    expect("invalid", confirm(spec, ""));
    assertThat(root).isEmptyDirectory();
  }
}
