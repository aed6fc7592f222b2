package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Refusal;
import io.autoair.operations.audit.ListAudit;
import io.autoair.runtime.audit.AuditLog;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.Stores;
import io.autoair.testing.PlainGit;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class AuditTest extends GovernedTest {
  private static final String SECRET = "s3cr3t-Halibut";

  private JsonNode audit(Map<String, ?> arguments) {
    return as(ADMIN).rest(ListAudit.OPERATION, arguments);
  }

  @Test
  void writesRefusalsAndApprovalsAreRecordedWithoutTheirData() {
    service = service(GOVERNED);
    ObjectNode spec = spec("sales", "login " + SECRET);
    JsonNode proposal =
        as(ADA).call("save_dag_spec", "spec", spec, "confirm", true, "message", SECRET);
    assertThatThrownBy(() -> approve(proposal)).isInstanceOf(Refusal.class);
    as(BEN).reject(proposal, "use postgres://etl:" + SECRET + "@db/sales");
    approve(proposal);
    as(ADA).confirm(spec, "");
    assertThatThrownBy(() -> as(AUTHOR).delete("sales", "")).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> call("save_dag_spec", "spec", spec, "confirm", SECRET))
        .hasMessageContaining(SECRET);
    assertThatThrownBy(() -> rest(ListAudit.OPERATION, Map.of())).isInstanceOf(Refusal.class);
    call("remember", "text", "Retry twice.");

    JsonNode items = audit(Map.of()).path("items");
    assertThat(rows(items, "name", "operation", "outcome", "details/dag_id"))
        .containsExactly(
            "author remember done -",
            "author list_audit refused -",
            "author save_dag_spec refused sales",
            "author delete_dag_spec refused sales",
            "ada save_dag_spec saved sales",
            "ben approve_proposal done sales",
            "ben reject_proposal done sales",
            "ada approve_proposal refused -",
            "ada save_dag_spec pending_approval sales");
    assertThat(items.toString()).contains("spec:delete").doesNotContain(SECRET, "Retry");

    JsonNode page = audit(Map.of("offset", 2, "limit", 3));
    assertThat(page.path("items")).containsExactly(items.get(2), items.get(3), items.get(4));
    assertThat(page.path("next_offset").asInt()).isEqualTo(5);
    assertThat(audit(Map.of("before", items.at("/7/id"))).path("items"))
        .containsExactly(items.get(8));
  }

  @Test
  void readsAndDryRunsDoNotEvenOpenTheStore() {
    ObjectNode spec = spec("sales", "true");
    as(ADA).call("validate_dag_spec", "spec", spec);
    call("save_dag_spec", "spec", spec);
    call("list_dags");
    assertThatThrownBy(() -> call("get_dag_spec", "dag_id", "sales")).isInstanceOf(Refusal.class);
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void theAiServicesEntriesShowTooAndAllExpire() {
    try (DocumentStore store =
        Stores.at("store", Stores.urlInFolder(home.resolve("home")), Clock.systemUTC())) {
      for (int days : List.of(1, 3)) {
        AuditLog.ofAi(
                store, Duration.ofDays(2), Clock.offset(Clock.systemUTC(), Duration.ofDays(-days)))
            .record(ADA, "forget_" + days, new TreeMap<>(), null);
      }
    }
    save(spec("sales", "true"));
    assertThat(rows(audit(Map.of()).path("items"), "operation"))
        .containsExactly("save_dag_spec", "forget_1");
  }

  @Test
  void aCredentialInAMessageOrCommentReachesNoProposalHistoryOrCommit() {
    PlainGit remote = PlainGit.bare(root.resolve("remote.git"));
    service =
        service(
            Map.of(
                "AUTOAIR_IAM__REQUIRE_APPROVAL", "true", "AUTOAIR_DEPLOY__GIT__URL", remote.url()));
    String text = "Reads postgres://etl:" + SECRET + "@db/sales";
    Object[] save = {"spec", spec("sales", "true"), "confirm", true, "message", text};
    JsonNode proposal = as(ADA).call("save_dag_spec", save);
    String reviewed = as(BEN).reject(proposal, text).toString();
    approve(proposal);
    expect("saved", as(ADA).call("save_dag_spec", save));

    assertThat(List.of(reviewed, history("sales").toString(), remote.run("log", "main")))
        .allSatisfy(kept -> assertThat(kept).contains("etl:***@").doesNotContain(SECRET));
  }
}
