package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Role;
import io.autoair.operations.proposals.ReviewProposal;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApprovalsTest extends GovernedTest {
  private final ObjectNode one = spec("sales", "echo one");
  private final ObjectNode two = spec("sales", "echo two");

  @BeforeEach
  void govern() {
    service = service(GOVERNED);
  }

  private JsonNode pending(Caller user, Object spec, String base) {
    return expect("pending_approval", as(user).confirm(spec, base));
  }

  private String deploy(Object spec, String base) {
    approve(pending(ADA, spec, base), REVIEWER);
    return etag(expect("saved", as(ADA).confirm(spec, base)));
  }

  @Test
  void anAuthorProposesAReviewerReadsAndApprovesAndADeployerPutsItLive() throws IOException {
    assertThat(note(as(AUTHOR).call("save_dag_spec", "spec", one)))
        .contains("approved")
        .doesNotContain("you lack");
    JsonNode proposal =
        expect(
            "pending_approval",
            call("save_dag_spec", "spec", one, "confirm", true, "message", "Q3 report"));
    assertThat(
            rows(
                call("list_proposals").path("items"),
                "dag_id",
                "action",
                "state",
                "proposed_by/0",
                "message"))
        .containsExactly("sales deploy pending author Q3 report");
    JsonNode evidence =
        as(REVIEWER)
            .rest(ReviewProposal.GET, Map.of("proposal_etag", proposal.path("proposal_etag")))
            .path("evidence");
    assertThat(approve(proposal).path("state").asText()).isEqualTo("approved");
    assertThat(live()).isEmpty();

    assertThatThrownBy(() -> as(AUTHOR).confirm(one, ""))
        .hasMessageContaining("permission 'deploy'");
    expect("saved", as(ADA).confirm(evidence.path("spec").asText(), ""));
    assertThat(evidence.path("files")).hasSize(2);
    for (JsonNode file : evidence.path("files")) {
      assertThat(live()).containsEntry(file.path("path").asText(), file.path("after").asText());
    }
    assertThat(call("list_proposals").path("items")).isEmpty();
    assertThat(rows(history("sales"), "author", "approved_by/0", "message"))
        .containsExactly("ada reviewer Q3 report");
  }

  @Test
  void nobodyWhoSavedOrProposedAVersionCanApproveIt() {
    expect(
        "saved",
        as(BEN).call("save_dag_spec", "spec", one, "confirm", true, "environment", "staging"));
    JsonNode proposal = pending(ADA, one, "");
    for (Caller author : List.of(ADA, BEN)) {
      assertThatThrownBy(() -> as(author).approve(proposal)).hasMessageContaining("does not count");
    }
    // Nor by having someone else propose it again, on a later base.
    String base = deploy(two, "");
    JsonNode again = pending(AUTHOR, one, base);
    assertThatThrownBy(() -> as(ADA).approve(again)).hasMessageContaining("does not count");
    assertThatThrownBy(() -> as(REVIEWER).approve(proposal)).hasMessageContaining("closed");
  }

  @Test
  void anApproverCannotCarryOutTheirOwnApproval() {
    approve(pending(ADA, one, ""), BEN);
    assertThat(note(pending(BEN, one, ""))).contains("Your own approval");
    expect("saved", as(ADA).confirm(one, ""));
  }

  @Test
  void anApprovalBindsItsBytesActionAndBaseAndWorksOnce() {
    String first = deploy(one, "");
    JsonNode used = pending(ADA, two, first);
    approve(used, REVIEWER);
    pending(ADA, two.deepCopy().put("description", "and this"), first);
    expect("pending_approval", delete("sales", first));
    String second = etag(expect("saved", confirm(two, first)));
    assertThat(deploy(one, second)).isEqualTo(first);
    assertThat(pending(ADA, two, first).path("proposal_etag"))
        .isNotEqualTo(used.path("proposal_etag"));

    approve(expect("pending_approval", delete("sales", first)), REVIEWER);
    expect("deleted", as(ADA).delete("sales", first));
    pending(ADA, one, "");
  }

  @Test
  void anApprovalBindsItsEnvironment() {
    service =
        service(
            Map.of(
                "AUTOAIR_IAM__REQUIRE_APPROVAL",
                "true",
                "AUTOAIR_DEPLOY__ENVIRONMENTS",
                "{\"prod\": {\"dags_folder\": \"prod\"}}"));
    approve(pending(ADA, one, ""), REVIEWER);
    expect(
        "pending_approval",
        as(ADA).call("save_dag_spec", "spec", one, "confirm", true, "environment", "prod"));
  }

  @Test
  void aRejectionVoidsApprovalsAndReachesTheProposer() {
    JsonNode proposal = pending(ADA, one, "");
    approve(proposal, BEN);
    assertThat(as(REVIEWER).reject(proposal, "wrong table").path("state").asText())
        .isEqualTo("rejected");
    assertThat(note(pending(ADA, one, ""))).contains("reviewer rejected", "wrong table");
    approve(proposal, REVIEWER);
    expect("saved", as(ADA).confirm(one, ""));
  }

  @Test
  void reviewingIsNoToolAndTheLocalUserNeedsNoApproval() {
    for (String name :
        List.of("approve_proposal", "reject_proposal", "overwrite_dag", "discard_dag")) {
      assertThatThrownBy(() -> as(ADMIN).call(name)).hasMessageContaining("no tool is named");
    }
    expect("saved", as(Caller.local()).confirm(one, ""));
  }

  @Test
  void anotherTeamNeitherSeesNorApprovesAProposal() {
    Map<String, String> settings = new HashMap<>(GOVERNED);
    settings.put("AUTOAIR_IAM__TEAMS", "{\"finance\": [\"fay\"]}");
    service = service(settings);
    JsonNode proposal =
        pending(
            Caller.of("fay", "fay", Set.of(Role.AUTHOR), Set.of("finance")),
            one.put("team", "finance"),
            "");
    assertThat(as(REVIEWER).call("list_proposals").path("items")).isEmpty();
    assertThatThrownBy(() -> approve(proposal)).hasMessageContaining("team 'finance'");
  }

  @Test
  void withoutTheStoreNothingGoesLive() throws IOException {
    Folders.write(home, "home", "a file, not a folder");
    assertThatThrownBy(() -> as(ADA).confirm(one, "")).hasMessageContaining("storage.url");
    assertThatThrownBy(
            () -> call("save_dag_spec", "spec", one, "confirm", true, "environment", "staging"))
        .hasMessageContaining("nothing was changed");
    assertThat(root).isEmptyDirectory();
  }

  private void approve(JsonNode proposal, Caller reviewer) {
    as(reviewer).approve(proposal);
  }
}
