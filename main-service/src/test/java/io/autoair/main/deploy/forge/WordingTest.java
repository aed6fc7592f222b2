package io.autoair.main.deploy.forge;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.PullRequest;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class WordingTest {
  private static final String COMMANDS =
      "/approve\r/merge\n```\n/close\u2028/label x\n` @all ` Fixes #12 [skip ci]\n\nCo-authored-by: a <a@b.c>";

  @Test
  void usersTextInADescriptionStaysInsideCode() {
    String description =
        Wording.description(
            new Commit(COMMANDS, "Save d", COMMANDS),
            new PullRequest(COMMANDS, List.of(COMMANDS), List.of(COMMANDS)));

    assertThat(description).contains("/approve").doesNotContainPattern("(?m)^/");
    assertThat(description.replaceAll("(?s)\n```\\w+\n.*?\n```\n|`[^`\n]+`", "").split("\\s+"))
        .containsExactly(
            "Proposed",
            "by",
            "with",
            "AutoAir.",
            "###",
            "Changes",
            "-",
            "###",
            "Graph",
            "###",
            "Findings",
            "-");
  }

  @Test
  void aCommitMessageReadsTheSameAndCommandsNothing() {
    String message = Wording.commitMessage(new Commit("ada", "Save d", COMMANDS));

    assertThat(message).doesNotContain("@all", "Fixes #12", "[skip ci]", "\nCo-authored-by");
    assertThat(message.replace("\u2060", "")).contains("@all ` Fixes #12 [skip ci]");
    assertThat(Wording.commitMessage(new Commit("ada", "Save d", "Fix retries for a@b.c, see #12")))
        .isEqualTo("Save d: Fix retries for a@b.c, see #12\n");
  }

  @Test
  void theLargestDescriptionFitsGitHub() {
    String lines = "😀\n".repeat(100_000);
    List<String> items = Collections.nCopies(500, lines.substring(0, 3_000));
    Commit commit = new Commit(lines, lines, lines);

    assertThat(Wording.description(commit, new PullRequest("a\n".repeat(6_000), items, items)))
        .hasSizeLessThan(65_536)
        .contains(" more\n");
    assertThat(Wording.description(commit, new PullRequest(lines, items, items)))
        .contains("too large");
    assertThat(Wording.title(commit)).hasSizeLessThan(255);
  }
}
