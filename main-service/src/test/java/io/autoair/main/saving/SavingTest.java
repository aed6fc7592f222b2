package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.testing.Concurrently;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavingTest extends ToolTest {
  @Test
  void aDryRunShowsTheFileAndWritesNothing() {
    JsonNode result = expect("dry_run", call("save_dag_spec", "spec", spec("sales", "echo one")));
    assertThat(result.path("diff").asText())
        .startsWith("--- /dev/null\n+++ b/sales.py")
        .contains("echo one");
    assertThat(result.has("current_etag")).isFalse();
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void whatIsSavedIsWhatWasShownAndReadsBack() throws IOException {
    String yaml =
        """
        dag_id: sales
        schedule: "*/20 * * * *"
        start_date: 2026-01-01
        description: "größe 🌬"
        params: {rate: 1.5e1, ratio: 2.50, count: 12345678901234567890}
        files: {sql/load.sql: "select 1\\r\\n"}
        nodes: [{id: work, operator: EmptyOperator}]
        """;
    String etag = save(yaml);

    String code = call("generate_code", "spec", yaml).path("code").asText();
    assertThat(live())
        .hasSize(3)
        .containsEntry("sales.py", code)
        .containsEntry(CodeGenerator.filesFolder("sales") + "/sql/load.sql", "select 1\r\n");
    assertThat(live().get("sales.dagspec.json")).contains("größe 🌬");
    assertThat(
            call("generate_code", "spec", live().get("sales.dagspec.json")).path("code").asText())
        .isEqualTo(code);
    assertThat(call("get_dag_code", "dag_id", "sales").path("code").asText()).isEqualTo(code);
    JsonNode read = call("get_dag_spec", "dag_id", "sales");
    assertThat(read.at("/spec/schedule").asText()).isEqualTo("*/20 * * * *");
    assertThat(read.path("etag").asText()).isEqualTo(etag);
    assertThat(etag(expect("unchanged", confirm(yaml, "")))).isEqualTo(etag);
    expect("unchanged", call("save_dag_spec", "dag_id", "sales", "confirm", true));
  }

  @Test
  void anInvalidSpecIsAResultAndIsNotSaved() {
    JsonNode result = expect("invalid", confirm(spec("../escape", "true"), ""));
    assertThat(result.at("/findings/0/path").asText()).isEqualTo("/dag_id");
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void replacingOrDeletingNeedsTheCurrentEtag() throws IOException {
    String first = save(spec("sales", "echo one"));
    String second = save(spec("sales", "echo two"));
    ObjectNode third = spec("sales", "echo three");
    Map<String, String> before = live();

    for (String base : List.of("", first)) {
      assertThat(etag(expect("conflict", confirm(third, base)))).isEqualTo(second);
      assertThat(etag(expect("conflict", delete("sales", base)))).isEqualTo(second);
    }
    JsonNode dryRun = expect("conflict", call("save_dag_spec", "spec", third, "base_etag", first));
    assertThat(dryRun.path("diff").asText())
        .containsPattern("\n-.*echo two")
        .containsPattern("\n\\+.*echo three");
    assertThat(etag(expect("dry_run", call("delete_dag_spec", "dag_id", "sales"))))
        .isEqualTo(second);
    assertThat(live()).isEqualTo(before);

    expect("deleted", delete("sales", second));
    assertThat(Folders.texts(dags).keySet()).allMatch(path -> path.startsWith(".autoair/work/"));
    assertThat(note(expect("conflict", confirm(third, second)))).contains("deleted");
  }

  @Test
  void theEtagMayBeOptionalButAStaleOneStillConflicts() {
    service = service(Map.of("AUTOAIR_STORAGE__REQUIRE_BASE_ETAG", "false"));
    String first = save(spec("sales", "echo one"));
    expect("saved", confirm(spec("sales", "echo two"), ""));
    expect("conflict", confirm(spec("sales", "echo three"), first));
    expect("deleted", delete("sales", ""));
  }

  @Test
  void aDryRunDoesNotLaunderAStaleDraft() {
    save(spec("sales", "echo one"));
    String draft = draft("dag_id", "sales", "mine");
    String theirs = save(spec("sales", "echo theirs"));

    String later = draft("draft", draft, "still mine");
    assertThat(expect("conflict", call("save_dag_spec", "draft", later)).path("diff").asText())
        .contains("echo theirs");
    expect("conflict", call("save_dag_spec", "draft", later, "confirm", true, "base_etag", theirs));
  }

  @Test
  void aSavedDraftCanBeEditedFurtherOrCopiedToAnotherId() {
    String first = save(spec("sales", "echo one"));
    String draft = draft("dag_id", "sales", "mine");
    expect("saved", call("save_dag_spec", "draft", draft, "confirm", true, "base_etag", first));
    expect("dry_run", call("save_dag_spec", "draft", draft("draft", draft, "more")));

    JsonNode copy = call("apply_spec_patch", "draft", draft, "patch", add("/dag_id", "copy"));
    expect("saved", call("save_dag_spec", "draft", copy.path("draft"), "confirm", true));
  }

  @Test
  void theEtagCoversFilesAndThoseLeftOutAreRemoved() throws IOException {
    ObjectNode spec = spec("sales", "true");
    spec.putObject("files").put("a", "1").put("b/c.sql", "2");
    String first = save(spec);
    spec.putObject("files").put("a/d.sql", "1").put("b", "2");
    assertThat(save(spec)).isNotEqualTo(first);
    String folder = CodeGenerator.filesFolder("sales");
    assertThat(Folders.texts(dags.resolve(folder))).isEqualTo(Map.of("a/d.sql", "1", "b", "2"));

    save(spec("sales", "true"));
    assertThat(dags.resolve(folder)).doesNotExist();
  }

  @Test
  void oneOfManyWritersOfADagWinsAndWritersOfOthersAllLand() throws IOException {
    String base = save(spec("sales", "echo base"));
    List<JsonNode> results =
        Concurrently.run(20, n -> confirm(spec("sales", "echo " + n + "."), base));
    List<String> statuses = results.stream().map(result -> result.path("status").asText()).toList();
    assertThat(statuses).containsOnlyOnce("saved").containsOnly("saved", "conflict");
    assertThat(live().get("sales.py")).contains("echo " + statuses.indexOf("saved") + ".");

    Concurrently.run(20, n -> expect("saved", confirm(spec("other_" + n, "true"), "")));
    assertThat(call("list_dags").path("total").asInt()).isEqualTo(21);
  }

  @Test
  void aHugeDiffIsCutAndStillShowsTheFirstChanges() {
    save(wide(3000, "echo old"));
    JsonNode result = expect("dry_run", call("save_dag_spec", "spec", wide(3000, "echo new")));
    assertThat(result.toString()).hasSizeLessThan(RESULT_CHARACTERS);
    assertThat(result.path("diff").asText()).contains("echo old 1\"", "echo new 1\"");
    assertThat(note(result)).contains("diff is cut");
  }

  @Test
  void goingLiveNeedsDeploy() {
    String etag = save(spec("sales", "echo one"));
    caller = new Caller("author", Set.of(Permission.SPEC_WRITE, Permission.SPEC_DELETE));
    JsonNode dryRun = expect("dry_run", call("save_dag_spec", "spec", spec("sales", "echo two")));
    assertThat(note(dryRun)).contains("'deploy'");
    assertThat(dryRun.toString()).as("without spec:read").doesNotContain("echo one");
    assertThatThrownBy(() -> confirm(spec("sales", "echo two"), etag))
        .hasMessageStartingWith("missing AutoAir permission 'deploy' for save_dag_spec");
    assertThatThrownBy(() -> delete("sales", etag))
        .hasMessageStartingWith("missing AutoAir permission 'deploy' for delete_dag_spec");
  }

  @Test
  void onlyNewOrChangedParseTimeCodeNeedsCodeRaw() {
    save(spec("sales", "echo one").put("preamble", "LIMIT = 1"));
    caller = new Caller("deployer", Set.of(Permission.SPEC_WRITE, Permission.DEPLOY));
    String etag = save(spec("sales", "echo two").put("preamble", "LIMIT = 1"));

    String missing = "missing AutoAir permission 'code:raw' for save_dag_spec";
    assertThatThrownBy(() -> confirm(spec("sales", "true").put("preamble", "LIMIT = 2"), etag))
        .hasMessageStartingWith(missing);
    ObjectNode withModule = spec("fresh", "true");
    withModule.putObject("files").put("module.py", "LIMIT = 1\n");
    assertThatThrownBy(() -> confirm(withModule, "")).hasMessageStartingWith(missing);
    save(spec("sales", "echo two"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ai.mcp.allow_writes", "features.deploy"})
  void aSwitchTurnsOffBothWrites(String key) {
    String etag = save(spec("sales", "echo one"));
    service =
        service(Map.of("AUTOAIR_" + key.replace(".", "__").toUpperCase(Locale.ROOT), "false"));
    assertThatThrownBy(() -> confirm(spec("sales", "echo two"), etag)).hasMessageContaining(key);
    assertThatThrownBy(() -> delete("sales", etag)).hasMessageContaining(key);
    assertThat(call("get_dag_spec", "dag_id", "sales").path("etag").asText()).isEqualTo(etag);
  }

  @Test
  void aFolderThatCannotBeUsedIsNamed() throws IOException {
    Files.writeString(dags, "a file");
    assertThatThrownBy(() -> confirm(spec("sales", "true"), ""))
        .hasMessageContainingAll(dags.toString(), "AUTOAIR_DAGS_FOLDER");
  }

  private String draft(String kind, String source, String description) {
    return call("apply_spec_patch", kind, source, "patch", add("/description", description))
        .path("draft")
        .asText();
  }
}
