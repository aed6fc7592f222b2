package io.autoair.main.deploy.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.PullRequest;
import io.autoair.operations.Refusal;
import io.autoair.testing.LocalGitea;
import io.autoair.testing.PlainGit;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What holds on every forge. A subclass fills in the settings of a repository with one commit. */
abstract class PullRequestContract extends GitTest {
  record Open(String url, String branch, String title, String body) {}

  PlainGit remote;

  abstract List<Open> open();

  abstract void merge(Open request);

  private Open only() {
    assertThat(open()).hasSize(1);
    return open().get(0);
  }

  private String proposed() {
    return remote.run("show", only().branch() + ":d.py");
  }

  @Test
  void savingAgainUpdatesThePullRequestUntilItIsMerged() {
    DeployTarget target = target("mode", "pr");
    PullRequest text = new PullRequest("graph TD\na --> b", List.of("Adds b"), List.of("No owner"));
    String url = propose(target, new Commit("ada", "Save d", "For the audit"), text, "1");

    assertThat(only().url()).isEqualTo(url);
    assertThat(only().title()).isEqualTo("Save d");
    assertThat(only().body())
        .contains(
            "ada", "For the audit", "```mermaid\n graph TD\n a --> b\n```", "Adds b", "No owner");
    assertThat(target.files().read("d.py")).isEmpty();

    String first = remote.run("rev-parse", only().branch());
    put(target(), "meanwhile", "e.py");
    assertThat(propose(target, "2")).isEqualTo(url);
    assertThat(proposed()).isEqualTo("2");
    assertThat(only().body()).doesNotContain("Adds b");
    remote.run("merge-base", "--is-ancestor", first, only().branch());
    assertThat(remote.run("diff", "--name-only", "main..." + only().branch())).isEqualTo("d.py");

    merge(only());
    assertThat(remote.run("show", "main:d.py", "main:e.py")).isEqualTo("2meanwhile");
    assertThat(propose(target, "3")).isNotEqualTo(url);
    assertThat(remote.run("rev-list", "--count", "main.." + only().branch())).isEqualTo("1");

    propose(target, new Commit("bob", "Save d", ""), text, "4");
    assertThat(open()).hasSize(2);
  }

  @Test
  void aFailureBetweenPushAndPullRequestHealsOnRetry() {
    AtomicInteger steps = new AtomicInteger();
    Runnable crashAfterPush =
        () -> {
          if (steps.incrementAndGet() == 4) {
            throw new IllegalStateException("crash");
          }
        };
    assertThatThrownBy(() -> propose(target(root, settings, crashAfterPush), "1"))
        .hasMessage("crash");
    assertThat(remote.run("branch", "--list", "autoair/*").lines()).hasSize(1);
    assertThat(open()).isEmpty();

    String url = propose(target(), "1");
    assertThat(propose(target(), "1")).isEqualTo(url);
    assertThat(proposed()).isEqualTo("1");
    assertThat(remote.run("rev-list", "--count", "main.." + only().branch())).isEqualTo("1");
  }

  @Test
  void aBadTokenAndAForgeThatIsDownAreExplained() throws IOException {
    assertThatThrownBy(() -> propose(target("token", "expired-secret"), "1"))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("did not accept the token", "deploy.git.token")
        .hasMessageNotContaining("expired-secret");
    String down = "http://127.0.0.1:" + LocalGitea.freePort();
    assertThatThrownBy(() -> propose(target("api_url", down), "1"))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(down, "cannot be reached", "deploy.git.api_url");
    assertThatThrownBy(() -> propose(target("api_url", settings.get("api_url") + "/x"), "1"))
        .hasMessageContainingAll("was not found", "deploy.git.api_url");
    assertThat(remote.run("branch", "--list", "autoair/*")).isEmpty();
  }
}
