package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.main.deploy.Content;
import io.autoair.operations.Json;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that someone else wrote or changed is never overwritten or deleted. */
class OthersFilesTest extends ToolTest {
  private static final String FILES = CodeGenerator.filesFolder("sales");

  private static ObjectNode sales(String text) {
    ObjectNode spec = spec("sales", "echo " + text);
    spec.putObject("files").put("sql/load.sql", "-- " + text);
    return spec;
  }

  private static String path(String pattern) {
    return pattern.replace("FILES", FILES);
  }

  /** Both the dry run and the confirmed call conflict, name the file, and leave all as it is. */
  private void assertKept(ObjectNode spec, String named) throws IOException {
    Map<String, String> before = Folders.texts(root);
    JsonNode dryRun = expect("conflict", call("save_dag_spec", "spec", spec));
    assertThat(note(dryRun)).contains(named);
    assertThat(note(expect("conflict", confirm(spec, etag(dryRun))))).contains(named);
    Map<String, String> after = Folders.texts(root);
    after.keySet().removeIf(path -> path.endsWith(".lock") && !before.containsKey(path));
    assertThat(after).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sales.py",
        "sales.dagspec.json",
        "Sales.py",
        "FILES",
        "FILES/sql",
        "FILES/sql/load.sql",
        "FILES/sql/LOAD.sql",
        "FILES/sql/load.sql/inner"
      })
  void aHandWrittenFileInTheWayIsKept(String pattern) throws IOException {
    Folders.write(dags, path(pattern), "theirs");
    assertKept(sales("new"), path(pattern));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sales.py", "sales.dagspec.json", "FILES", "FILES/sql", "FILES/sql/load.sql"})
  void aLinkInTheWayIsNeitherFollowedNorReplaced(String pattern) throws IOException {
    Path secret = Folders.write(root, "outside/secret", "theirs");
    Path link = dags.resolve(path(pattern));
    Files.createDirectories(link.getParent());
    Files.createSymbolicLink(link, pattern.contains(".") ? secret : secret.getParent());
    assertKept(sales("new"), path(pattern));
    assertThat(link).isSymbolicLink();
    assertThatThrownBy(() -> call("get_dag_code", "dag_id", "sales"))
        .hasMessageContaining("no saved DAG");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sales.py", "sales.dagspec.json", "FILES/sql/load.sql"})
  void anEditedFileBlocksSaveAndDeleteUntilItIsRestored(String pattern) throws IOException {
    String saved = save(sales("old"));
    Path file = dags.resolve(path(pattern));
    String original = Files.readString(file);
    Files.writeString(file, original + "\n");

    assertKept(sales("new"), path(pattern));
    JsonNode read = call("get_dag_spec", "dag_id", "sales");
    assertThat(note(read)).contains(path(pattern) + " was changed outside");
    assertThat(read.path("etag").asText()).isNotEqualTo(saved);
    expect("conflict", delete("sales", read.path("etag").asText()));

    Files.writeString(file, original);
    expect("saved", confirm(sales("new"), saved));
  }

  @Test
  void aRemovedFileIsRestoredAndAnEditedSpecFileIsDeployedAsItIs() throws IOException {
    save(sales("old"));
    Files.delete(dags.resolve("sales.py"));
    String edited = sales("edited").toString();
    Files.writeString(dags.resolve("sales.dagspec.json"), edited);

    String etag = etag(call("save_dag_spec", "dag_id", "sales"));
    expect("saved", call("save_dag_spec", "dag_id", "sales", "confirm", true, "base_etag", etag));
    assertThat(live()).containsEntry("sales.dagspec.json", edited);
    assertThat(live().get("sales.py")).contains("echo edited");
    save(sales("next"));
  }

  @Test
  void whatRemainsOfADagThatWasRemovedByHandIsStillOurs() throws IOException {
    save(sales("old"));
    Files.delete(dags.resolve("sales.py"));
    Files.delete(dags.resolve("sales.dagspec.json"));
    assertThat(call("list_dags").path("items")).isEmpty();
    save(sales("new"));
    assertThat(live()).containsEntry(FILES + "/sql/load.sql", "-- new");
  }

  @Test
  void aDeleteLeavesWhatOthersAddedEvenIfTheManifestClaimsIt() throws IOException {
    String etag = save(sales("old"));
    Folders.write(dags, FILES + "/notes.txt", "theirs");
    Folders.write(dags, "other.py", "theirs");
    Path manifest = dags.resolve(".autoair/sales.json");
    ObjectNode claims = (ObjectNode) Json.read("manifest", Files.readString(manifest));
    for (String path : List.of("other.py", FILES + "/../other.py")) {
      claims.withObjectProperty("sha256").put(path, Content.of("theirs").sha256());
    }
    Files.writeString(manifest, claims.toString());

    expect("deleted", delete("sales", etag));
    assertThat(live()).containsOnlyKeys("other.py", FILES + "/notes.txt");
  }

  @Test
  void withoutItsManifestADagIsOursOnlyWhileItsSpecGeneratesItsCode() throws IOException {
    save(sales("old"));
    Files.delete(dags.resolve(".autoair/sales.json"));
    save(sales("new"));

    Files.writeString(dags.resolve(".autoair/sales.json"), "<<<<<<< a merge went wrong");
    Files.writeString(dags.resolve("sales.py"), live().get("sales.py") + "# by hand\n");
    assertKept(sales("newer"), "was changed outside");
  }

  @Test
  void anIdThatAnotherFileDefinesIsAConflict() throws IOException {
    Folders.write(
        dags,
        "team/legacy.py",
        "from airflow.sdk import dag\n@dag\ndef sales():\n    pass\nsales()\n");
    assertKept(sales("new"), "team/legacy.py already defines");
    assertThatThrownBy(() -> delete("sales", "")).hasMessageContaining("team/legacy.py defines it");
  }

  @Test
  void idsThatDifferOnlyInLetterCaseConflict() throws IOException {
    for (String dagId : List.of("sales", "json", "long".repeat(61) + "x")) {
      save(spec(dagId, "true"));
      String other =
          dagId.substring(0, dagId.length() - 1)
              + Character.toUpperCase(dagId.charAt(dagId.length() - 1));
      assertKept(spec(other, "true"), "Use ");
      assertThatThrownBy(() -> delete(other, "")).hasMessageContaining("did you mean '" + dagId);
    }
  }

  @Test
  void aDagThatAnotherReleaseGeneratedIsStillOurs() throws IOException {
    Folders.copy(Path.of("src/test/formats/folder-1"), dags);
    JsonNode read = call("get_dag_spec", "dag_id", "sample");
    assertThat(read.has("note")).isFalse();
    assertThat(read.path("etag").asText()).isEqualTo("72c583c450130214920e");
    expect(
        "saved",
        call("save_dag_spec", "dag_id", "sample", "confirm", true, "base_etag", read.path("etag")));
  }

  @Test
  void aManifestOfANewerFormatIsRefused() throws IOException {
    save(sales("old"));
    Files.writeString(dags.resolve(".autoair/sales.json"), "{\"format\": 2}");
    assertThatThrownBy(() -> confirm(sales("new"), "")).hasMessageContaining("a newer AutoAir");
  }
}
