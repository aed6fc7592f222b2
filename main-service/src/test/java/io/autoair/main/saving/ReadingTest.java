package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Permission;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReadingTest extends ToolTest {
  /** Follows {@code next_offset} to the end. Every page must fit in a result. */
  private List<JsonNode> pages(String tool, String argument, Object value) {
    List<JsonNode> pages = new ArrayList<>();
    for (int offset = 0; offset >= 0; ) {
      JsonNode page = call(tool, argument, value, "offset", offset);
      assertThat(page.toString()).hasSizeLessThan(RESULT_CHARACTERS);
      pages.add(page);
      offset = page.path("next_offset").asInt(-1);
    }
    return pages;
  }

  private static String joined(List<JsonNode> pages, String field) {
    assertThat(note(pages.get(0))).contains("limit=0");
    return String.join("", pages.stream().map(page -> page.path(field).asText()).toList());
  }

  @Test
  void longSpecsAndCodeComeInPagesOrWhole() throws IOException {
    ObjectNode spec = wide(1000, "echo");
    save(spec);
    String code = live().get("wide.py");

    assertThat(Json.read("pages", joined(pages("get_dag_spec", "dag_id", "wide"), "spec_text")))
        .isEqualTo(spec);
    assertThat(call("get_dag_spec", "dag_id", "wide", "limit", 0).path("spec")).isEqualTo(spec);
    for (String tool : List.of("get_dag_code", "generate_code")) {
      assertThat(joined(pages(tool, "dag_id", "wide"), "code")).isEqualTo(code);
      assertThat(call(tool, "dag_id", "wide", "limit", 0).path("code").asText()).isEqualTo(code);
    }
  }

  @Test
  void manyFindingsComeInPagesWithErrorsFirst() {
    ObjectNode spec = wide(400, "true");
    ((ObjectNode) spec.at("/nodes/0")).put("operator", "company.operators.Own");
    for (int i = 1; i < 400; i++) {
      ((ObjectNode) spec.at("/nodes/" + i + "/args")).put("retrys", 1);
    }
    List<JsonNode> pages = pages("validate_dag_spec", "spec", spec);
    ArrayNode all = Json.MAPPER.createArrayNode();
    pages.forEach(page -> all.addAll((ArrayNode) page.path("findings")));

    assertThat(note(pages.get(0))).contains("offset=" + pages.get(0).path("next_offset"));
    assertThat(all).isEqualTo(call("validate_dag_spec", "spec", spec, "limit", 0).path("findings"));
    assertThat(all.findValuesAsText("severity").subList(0, 399)).containsOnly("error");
    assertThat(all.get(399).path("severity").asText()).isEqualTo("warning");
  }

  @Test
  void theListPagesThroughThousandsAndSurvivesADamagedSpec() throws IOException {
    for (int i = 0; i < 5000; i++) {
      String dagId = "dag_%04d".formatted(i);
      Folders.write(
          dags,
          dagId + ".dagspec.json",
          spec(dagId, "true").put("description", "x".repeat(999)).toString());
    }
    Folders.write(dags, "dag_0001.dagspec.json", "{\"dag_id\": ");
    Folders.write(dags, "by_hand.py", "");

    List<JsonNode> pages = pages("list_dags", "document_type", "spec");
    assertThat(pages.stream().flatMap(page -> page.findValuesAsText("dag_id").stream()))
        .hasSize(5000)
        .doesNotHaveDuplicates()
        .isSorted();
    assertThat(pages.get(0).at("/items/0/nodes").asInt()).isEqualTo(1);
    assertThat(note(pages.get(0).at("/items/1"))).contains("cannot be read");
    assertThatThrownBy(() -> call("get_dag_spec", "dag_id", "dag_0001"))
        .hasMessageContainingAll("dag_0001.dagspec.json", "line 1");
    assertThat(call("list_dags", "query", "G_499").path("total").asInt()).isEqualTo(10);
    assertThat(call("list_dags", "document_type", "raw").path("items")).isEmpty();
  }

  @Test
  void aSearchFindsWhatIsSavedNowForThoseWhoMayReadIt() {
    save(spec("sales", "true").put("description", "Reconciles the ledger"));
    assertThat(call("search_knowledge", "query", "ledger").at("/items/0/name").asText())
        .isEqualTo("sales");
    save(spec("sales", "true").put("description", "Totals the invoices"));
    assertThat(call("search_knowledge", "query", "ledger").toString()).doesNotContain("sales");
    assertThat(call("search_knowledge", "query", "invoice").toString()).contains("sales");

    caller = new Caller("builder", Set.of(Permission.BUILDER_USE));
    assertThat(call("search_knowledge", "query", "invoice").toString()).doesNotContain("sales");
  }

  @Test
  void savedDagsAreShownOnlyWithSpecRead() {
    save(spec("sales", "true"));
    assertThat(service.read(caller, "autoair://dags/sales/spec")).isEqualTo(spec("sales", "true"));
    assertThat(Json.write(service.read(caller, "autoair://dags"))).contains("sales");

    caller = new Caller("builder", Set.of(Permission.BUILDER_USE, Permission.SPEC_WRITE));
    String missing = "missing AutoAir permission 'spec:read'";
    for (String tool :
        List.of(
            "get_dag_spec",
            "get_dag_code",
            "validate_dag_spec",
            "generate_code",
            "preview_dag",
            "save_dag_spec")) {
      assertThatThrownBy(() -> call(tool, "dag_id", "sales")).hasMessageStartingWith(missing);
    }
    for (String address : List.of("autoair://dags", "autoair://dags/sales/spec")) {
      assertThatThrownBy(() -> service.read(caller, address)).hasMessageStartingWith(missing);
    }
  }
}
