package io.autoair.main.saving;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.testing.LocalGitea;
import io.autoair.testing.PlainGit;
import java.util.EnumSet;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GitPullRequestsTest extends ToolTest {
  @Test
  void onlyACallerWithDirectPushGoesPastThePullRequest() {
    LocalGitea gitea = LocalGitea.shared();
    String repository = gitea.newRepository();
    PlainGit remote = new PlainGit(gitea.folderOf(repository));
    service =
        service(
            Map.of(
                "AUTOAIR_IAM__FORCE_PR_WITHOUT_DIRECT_PUSH", "true",
                "AUTOAIR_DEPLOY__GIT__URL", gitea.url(repository),
                "AUTOAIR_DEPLOY__GIT__FORGE", "gitea",
                "AUTOAIR_DEPLOY__GIT__API_URL", gitea.apiUrl(),
                "AUTOAIR_DEPLOY__GIT__TOKEN", gitea.token()));
    caller = new Caller("lead", EnumSet.allOf(Permission.class));
    String etag = save(spec("orders", "first"));
    String live = remote.run("log", "-1", "--format=%H %an", "main");
    assertThat(live).endsWith(" lead");

    caller = new Caller("author", EnumSet.complementOf(EnumSet.of(Permission.DEPLOY_DIRECT_PUSH)));
    JsonNode change = expect("pr_opened", confirm(spec("orders", "second"), etag));
    JsonNode removal = expect("pr_opened", delete("orders", etag));
    assertThat(removal.path("pr_url")).isEqualTo(change.path("pr_url"));
    assertThat(remote.run("log", "-1", "--format=%H %an", "main")).isEqualTo(live);

    gitea.merge(removal.path("pr_url").asText());
    assertThat(remote.run("ls-tree", "-r", "--name-only", "main")).isEqualTo("README.md");
  }
}
