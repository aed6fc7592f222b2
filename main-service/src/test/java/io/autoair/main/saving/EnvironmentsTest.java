package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Role;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentsTest extends GovernedTest {
  private final ObjectNode sales = spec("sales", "echo usual");

  @BeforeEach
  void configure() throws IOException {
    Folders.write(
        root,
        "autoair.yaml",
        "deploy: {environments: {staging: {dags_folder: staging}, prod: {dags_folder: prod, require_approval: true}}}");
    service = service(Map.of());
  }

  private void patch(String environment, String path, Object value) {
    sales.withObject("/environments").set(environment, Json.MAPPER.valueToTree(add(path, value)));
  }

  @Test
  void aVersionIsPromotedWithEachEnvironmentsPatchAndRule() throws IOException {
    patch("prod", "/nodes/0/args/bash_command", "echo for real");
    JsonNode staged =
        expect(
            "saved",
            as(ADA)
                .call("save_dag_spec", "spec", sales, "confirm", true, "environment", "staging"));
    Object[] promote = {
      "dag_id", "sales", "version", staged.path("version"), "confirm", true, "environment", "prod"
    };
    JsonNode proposal = expect("pending_approval", call("save_dag_spec", promote));
    as(BEN).approve(proposal);
    expect("saved", as(ADA).call("save_dag_spec", promote));

    assertThat(root.resolve("staging/sales.py")).content().contains("echo usual");
    assertThat(root.resolve("prod/sales.py"))
        .content()
        .contains("echo for real")
        .isEqualTo(
            call("generate_code", "spec", sales, "environment", "prod").path("code").asText());
    assertThat(call("get_dag_spec", "dag_id", "sales", "environment", "prod").path("spec"))
        .isEqualTo(sales);
    assertThat(
            rows(
                call("get_dag_history", "dag_id", "sales", "environment", "prod").path("items"),
                "version"))
        .containsExactly("2");
    assertThat(call("list_dags").path("items")).isEmpty();
    Files.delete(root.resolve("prod/.autoair/sales.json"));
    assertThat(rows(call("list_dags", "environment", "prod").path("items"), "dag_id", "drifted"))
        .containsExactly("sales false");
    assertThatThrownBy(() -> call("list_dags", "environment", "prd"))
        .hasMessageContaining("did you mean 'prod'");
  }

  @Test
  void aStaleDraftGoesToNoEnvironment() {
    save(sales);
    JsonNode draft = call("apply_spec_patch", "dag_id", "sales", "patch", List.of()).path("draft");
    expect("dry_run", call("save_dag_spec", "draft", draft, "environment", "staging"));
    save(spec("sales", "echo newer"));
    assertThat(
            expect("conflict", call("save_dag_spec", "draft", draft, "environment", "staging"))
                .path("changed_since")
                .asText())
        .contains("echo newer");
  }

  @Test
  void aPatchSmugglesInNeitherParseTimeCodeNorABreachOfPolicy() {
    patch("prod", "/preamble", "print('at parse time')");
    assertThatThrownBy(() -> as(ADA).confirm(sales, "")).hasMessageContaining("code:raw");

    service = service(Map.of("AUTOAIR_POLICY__REQUIRED_TAGS", "[\"reviewed\"]"));
    sales.putArray("tags").add("reviewed");
    patch("prod", "/tags", List.of("other"));
    expect("dry_run", call("save_dag_spec", "spec", sales));
    assertThat(
            expect("invalid", call("save_dag_spec", "spec", sales, "environment", "prod"))
                .at("/findings/0/rule")
                .asText())
        .isEqualTo("policy-tag");
  }

  @ParameterizedTest
  @CsvSource({
    "QA__DAGS_FOLDER, prod, same target",
    "QA__DAGS_FOLDER, prod/qa, one lies in the other",
    "QA__DAGS_FOLDER, ., one lies in the other",
    "QA__REQUIRE_APPROVAL, true, either dags_folder or git.url",
    "PROD__REQUIRE_APROVAL, true, REQUIRE_APPROVAL",
    "DEFAULT__DAGS_FOLDER, other, cannot name an environment"
  })
  void aMistakeInTheSettingsStopsTheStart(String key, String value, String message) {
    assertThatThrownBy(() -> service(Map.of("AUTOAIR_DEPLOY__ENVIRONMENTS__" + key, value)))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "https://git.example.com/data/dags.git, main, dags/qa, true",
    "https://Git.example.com/data/dags/, main, dags, true",
    "git@git.example.com:data/dags.git, main, ., true",
    "ssh://git@git.example.com:2222/data/dags, main, dags, true",
    "https://git.example.com/data/dags.git, main, dags_qa, false",
    "https://git.example.com/data/dags.git, qa, dags, false",
    "https://git.example.com/data/dags-qa.git, main, dags, false"
  })
  void twoEnvironmentsShareNoFolderOfABranch(
      String url, String branch, String path, boolean refused) {
    Map<String, String> settings =
        Map.of(
            "AUTOAIR_DEPLOY__GIT__URL", "https://git.example.com/data/dags.git",
            "AUTOAIR_DEPLOY__GIT__PATH", "dags",
            "AUTOAIR_DEPLOY__ENVIRONMENTS__QA__GIT__URL", url,
            "AUTOAIR_DEPLOY__ENVIRONMENTS__QA__GIT__BRANCH", branch,
            "AUTOAIR_DEPLOY__ENVIRONMENTS__QA__GIT__PATH", path);
    if (refused) {
      assertThatThrownBy(() -> service(settings)).hasMessageContaining("same target");
    } else {
      assertThatCode(() -> service(settings)).doesNotThrowAnyException();
    }
  }

  @Test
  void aLinkIsNoSecondFolder() throws IOException {
    Files.createSymbolicLink(root.resolve("qa"), Files.createDirectories(root.resolve("prod")));
    assertThatThrownBy(() -> service(Map.of("AUTOAIR_DEPLOY__ENVIRONMENTS__QA__DAGS_FOLDER", "qa")))
        .hasMessageContaining("same target");
  }

  @Test
  void aPatchThatIsPassedOverIsTheFirstThingAReviewerReads() {
    patch("production", "/description", "for real");
    expect(
        "pending_approval",
        as(ADA).call("save_dag_spec", "spec", sales, "confirm", true, "environment", "prod"));
    assertThat(call("list_proposals").at("/items/0/changes/0").asText())
        .contains("none for 'prod', only for production");
    assertThat(call("save_dag_spec", "spec", sales).toString()).doesNotContain("applied");
    patch("default", "/description", "usual");
    assertThat(call("save_dag_spec", "spec", sales).at("/changes/0").asText())
        .contains("'default' is not applied");
  }

  @Test
  void aTeamsDagIsTheirsWhereItHasYetToArrive() {
    service = service(Map.of("AUTOAIR_IAM__TEAMS", "{\"finance\": [\"fay\"]}"));
    Caller member = Caller.of("fay", "fay", Set.of(Role.DEPLOYER), Set.of("finance"));
    String etag = as(member).save(sales.deepCopy().put("team", "finance"));
    expect("dry_run", call("save_dag_spec", "dag_id", "sales", "environment", "staging"));
    Object[] claim = {"spec", sales, "confirm", true, "environment", "staging"};
    assertThatThrownBy(() -> as(ADA).call("save_dag_spec", claim))
        .hasMessageContaining("for the team 'finance'");

    expect("deleted", as(member).delete("sales", etag));
    expect("saved", as(ADA).call("save_dag_spec", claim));
  }
}
