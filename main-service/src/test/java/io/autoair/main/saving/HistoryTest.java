package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Json;
import io.autoair.operations.audit.ListAudit;
import io.autoair.operations.dags.SaveDagSpec;
import io.autoair.operations.proposals.ReviewProposal;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.Stores;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryTest extends GovernedTest {
  private final ObjectNode one = spec("sales", "echo one");
  private final ObjectNode two = spec("sales", "echo two");

  private JsonNode rollBack(int version, String base) {
    return call(
        "save_dag_spec", "dag_id", "sales", "version", version, "confirm", true, "base_etag", base);
  }

  @Test
  void anyVersionCanBeReadRolledBackToAndRestored() throws IOException {
    String first = as(ADA).save(one);
    Map<String, String> original = live();
    JsonNode second =
        as(BEN)
            .call(
                "save_dag_spec",
                "spec",
                two,
                "confirm",
                true,
                "base_etag",
                first,
                "message",
                "say two");
    assertThat(second.path("changes").toString()).contains("bash_command");
    assertThat(call("get_dag_spec", "dag_id", "sales", "version", 1).path("spec")).isEqualTo(one);
    assertThat(call("get_dag_code", "dag_id", "sales", "version", 1).path("code").asText())
        .isEqualTo(original.get("sales.py"));

    expect("conflict", rollBack(1, ""));
    assertThat(etag(expect("saved", rollBack(1, etag(second))))).isEqualTo(first);
    expect("deleted", delete("sales", first));
    assertThatThrownBy(() -> rollBack(4, "")).hasMessageContaining("is a deletion");
    assertThatThrownBy(() -> rollBack(9, "")).hasMessageContaining("no version 9");
    assertThatThrownBy(() -> call("save_dag_spec", "spec", one, "version", 1))
        .hasMessageContaining("pass dag_id");
    expect("saved", rollBack(1, ""));
    assertThat(live()).isEqualTo(original);
    assertThat(rows(history("sales"), "version", "action", "author", "message"))
        .containsExactly(
            "5 saved ben -",
            "4 deleted ben -",
            "3 saved ben -",
            "2 saved ben say two",
            "1 saved ada -");
    assertThatThrownBy(() -> history("saless")).hasMessageContaining("did you mean 'sales'");
  }

  @Test
  void aStaleReadShowsWhatChangedSinceAndWhoChangedIt() {
    String first = as(ADA).save(one);
    JsonNode draft =
        call("apply_spec_patch", "dag_id", "sales", "patch", add("/description", "mine"))
            .path("draft");
    as(BEN).save(two);
    for (JsonNode stale :
        List.of(
            as(ADA).call("save_dag_spec", "draft", draft),
            call("save_dag_spec", "spec", one, "base_etag", first),
            call("delete_dag_spec", "dag_id", "sales", "base_etag", first))) {
      assertThat(expect("conflict", stale).path("changed_since").asText())
          .containsPattern("(?m)^-.*echo one.*\\n\\+.*echo two")
          .doesNotContain("mine");
      assertThat(note(stale)).contains("by ben");
    }
  }

  @Test
  void driftShowsAndOnlyRestOverwritesItKeepingWhatWasThere() throws IOException {
    save(one);
    save(spec("stock", "true"));
    for (String path : Folders.texts(dags).keySet()) {
      Files.setLastModifiedTime(dags.resolve(path), FileTime.fromMillis(0));
    }
    assertThat(rows(call("list_dags").path("items"), "drifted")).containsExactly("false", "false");
    Folders.write(dags, "sales.py", "# a hot fix");
    assertThat(rows(call("list_dags").path("items"), "drifted")).containsExactly("true", "false");
    assertThat(rows(history("sales"), "version", "action"))
        .containsExactly("- changed_outside", "1 saved");

    String edited = call("get_dag_code", "dag_id", "sales").path("etag").asText();
    Map<String, Object> overwrite = Map.of("spec", two, "confirm", true, "base_etag", edited);
    expect("conflict", as(ADMIN).confirm(two, edited));
    expect("conflict", rest(SaveDagSpec.OVERWRITE, Map.of("spec", two, "confirm", true)));
    assertThatThrownBy(() -> as(ADA).rest(SaveDagSpec.OVERWRITE, overwrite))
        .hasMessageContaining("deploy:overwrite_ejected");
    expect("saved", as(ADMIN).rest(SaveDagSpec.OVERWRITE, overwrite));
    assertThat(rows(history("sales"), "version", "action"))
        .containsExactly("3 saved", "2 changed_outside", "1 saved");
    assertThat(call("get_dag_code", "dag_id", "sales", "version", 2).path("code").asText())
        .isEqualTo("# a hot fix");

    Files.delete(dags.resolve("stock.py"));
    assertThat(rows(call("list_dags").path("items"), "drifted")).containsExactly("false", "true");
  }

  @Test
  void anOverwriteSparesLinksAndFilesThatWereNeverTheDags() throws IOException {
    save(one);
    Path elsewhere = Folders.write(root, "elsewhere.py", "# theirs");
    Files.delete(dags.resolve("sales.py"));
    Files.createSymbolicLink(dags.resolve("sales.py"), elsewhere);
    Folders.write(dags, "stock.py", "# theirs");
    for (ObjectNode spec : List.of(two, spec("stock", "true"))) {
      expect("conflict", rest(SaveDagSpec.OVERWRITE, Map.of("spec", spec)));
    }
  }

  @Test
  void aDeletedDagsVersionsStayWithItsTeam() {
    service = service(Map.of("AUTOAIR_IAM__TEAMS", "{\"finance\": [\"fay\"]}"));
    delete("sales", save(one.put("team", "finance")));
    assertThatThrownBy(() -> as(ADA).history("sales")).hasMessageContaining("no saved DAG");
    assertThatThrownBy(() -> rollBack(1, "")).hasMessageContaining("team 'finance'");
  }

  @Test
  void documentsOfFormatOneAreRead() throws IOException {
    Folders.copy(Path.of("src/test/formats/folder-1"), dags);
    try (DocumentStore store =
        Stores.at("store", Stores.urlInFolder(home.resolve("home")), Clock.systemUTC())) {
      for (JsonNode sample :
          Json.read("sample", Files.readString(Path.of("src/test/formats/governance-1.json")))) {
        store.compareAndSet(
            new DocumentStore.DocumentKey(
                sample.path("collection").asText(), sample.path("id").asText()),
            DocumentStore.Version.NONE,
            new DocumentStore.Document(1, sample.path("body").toString(), null));
      }
    }
    assertThat(rows(history("sample"), "version", "author")).containsExactly("- -", "1 ada");
    assertThat(call("get_dag_code", "dag_id", "sample", "version", 1).path("code").asText())
        .isEqualTo("# one\n");
    JsonNode detail = rest(ReviewProposal.GET, Map.of("proposal_etag", "sample"));
    assertThat(detail.at("/proposal/reviews/0/comment").asText()).isEqualTo("fine");
    assertThat(detail.at("/evidence/files/0/before").asText()).isEqualTo("# one\n");
    assertThat(rows(rest(ListAudit.OPERATION, Map.of()).path("items"), "name", "outcome"))
        .containsExactly("ada saved");
  }
}
