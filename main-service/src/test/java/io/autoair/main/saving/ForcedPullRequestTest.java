package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Caller;
import io.autoair.testing.LocalGitea;
import io.autoair.testing.PlainGit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForcedPullRequestTest extends GovernedTest {
  private static final String GIT = "AUTOAIR_DEPLOY__GIT__";
  private static final Map<String, String> FORCED =
      Map.of("AUTOAIR_IAM__FORCE_PR_WITHOUT_DIRECT_PUSH", "true");

  private final Map<String, String> settings = new HashMap<>(FORCED);

  @Test
  void onlyDirectPushSkipsThePullRequestAndThenApprovalBinds() {
    LocalGitea gitea = LocalGitea.shared();
    settings.putAll(GOVERNED);
    settings.putAll(
        Map.of(
            GIT + "URL", gitea.url(gitea.newRepository()),
            GIT + "TOKEN", gitea.token(),
            GIT + "FORGE", "gitea",
            GIT + "API_URL", gitea.apiUrl()));
    service = service(settings);
    ObjectNode spec = spec("sales", "true");
    for (Caller user : List.of(AUTHOR, ADA)) {
      assertThat(expect("pr_opened", as(user).confirm(spec, "")).path("pr_url").asText())
          .contains("/pulls/");
    }
    assertThat(call("list_dags").path("items")).isEmpty();
    expect("saved", call("save_dag_spec", "spec", spec, "confirm", true, "environment", "staging"));

    JsonNode proposal = expect("pending_approval", as(ADMIN).confirm(spec, ""));
    as(BEN).approve(proposal);
    String etag = etag(expect("saved", as(ADMIN).confirm(spec, "")));
    expect("pr_opened", as(ADA).delete("sales", etag));
    expect("deleted", as(Caller.local()).delete("sales", etag));
  }

  @Test
  void withNoForgeTheWriteIsRefusedRatherThanPushed() {
    settings.put(GIT + "URL", PlainGit.bare(root.resolve("remote.git")).url());
    service = service(settings);
    assertThatThrownBy(() -> as(ADA).confirm(spec("sales", "true"), ""))
        .hasMessageContaining("has no forge");
  }
}
