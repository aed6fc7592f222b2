package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Json;
import io.autoair.testing.LocalAirflow;
import io.autoair.testing.LocalGitea;
import io.autoair.testing.PlainGit;
import io.autoair.testing.SshKeys;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged product deploys through a real Gitea. */
class GitToAirflowTest {
  private static final String DAG = "reviewed";
  private static final int KILLED = 137;

  @TempDir Path folder;
  private LocalGitea gitea;
  private String repository;
  private AutoAir autoAir;

  @BeforeEach
  void createRepository() {
    gitea = LocalGitea.shared();
    repository = gitea.newRepository();
    autoAir = new AutoAir(folder);
    set("URL", gitea.url(repository));
    set("TOKEN", gitea.token());
    set("PATH", "dags");
  }

  @Test
  void aSpecOutlivesEachFailureAndAirflowRunsItOnceMerged() throws IOException {
    gitea.protectMain(repository);
    set("TOKEN", "a-revoked-token");
    assertThat(refusal()).contains("did not accept the token", "draft=").doesNotContain("revoked");
    set("TOKEN", gitea.token());
    assertThat(refusal()).contains("protects the branch 'main'", "mode to pr", "draft=");
    set("URL", "http://127.0.0.1:" + LocalGitea.freePort() + "/" + repository);
    String down = refusal();
    assertThat(down).contains("cannot be reached");
    autoAir.command("call", "search_knowledge", "{\"query\":\"bash\"}").run().successfulOutput();

    String key = SshKeys.create(folder.resolve("key"));
    gitea.call("POST", "/user/keys", Map.of("title", repository, "key", key));
    set("URL", gitea.sshUrl(repository));
    set("SSH_KEY", folder.resolve("key"));
    set("KNOWN_HOSTS", Files.writeString(folder.resolve("hosts"), gitea.knownHost(null)));
    set("MODE", "pr");
    set("FORGE", "gitea");
    set("API_URL", gitea.apiUrl());
    LocalAirflow airflow = SharedAirflow.get();
    List<String> log = new CopyOnWriteArrayList<>();
    try (Agent agent = autoAir.with("AUTOAIR_DEBUG", true).stdio(log::add)) {
      String draft = down.replaceFirst("(?s).*draft=(\\S+).*", "$1");
      JsonNode opened =
          agent.call(
              "save_dag_spec", Map.of("draft", draft, "confirm", true, "message", "Asked for"));
      assertThat(opened.path("status").asText()).isEqualTo("pr_opened");
      String url = opened.path("pr_url").asText();
      assertThat(
              gitea.call("GET", "/repos" + URI.create(url).getPath(), null).path("body").asText())
          .contains("Asked for", "```mermaid", "greet", "### Changes");
      assertThat(agent.call("list_dags", Map.of()).path("items")).isEmpty();

      gitea.merge(url);
      airflow.await(
          "the merge to show",
          () -> agent.call("list_dags", Map.of()).path("items").valueStream().findAny());
      assertThat(
              agent.call("get_dag_history", Map.of("dag_id", DAG)).at("/items/0/pr_url").asText())
          .isEqualTo(url);
    }
    assertThat(log).isNotEmpty().noneMatch(line -> line.contains(gitea.token()));

    // As git-sync does.
    PlainGit.cloneOf(
        gitea.folderOf(repository), airflow.dagsFolder().toAbsolutePath().resolve("synced"));
    airflow.await(DAG + " to load", () -> airflow.call("GET", "/dags/" + DAG, null));
    airflow.call("PATCH", "/dags/" + DAG, Map.of("is_paused", false));
    airflow.await(
        "its run to succeed",
        () ->
            airflow
                .call("GET", "/dags/" + DAG + "/dagRuns", null)
                .filter(runs -> runs.at("/dag_runs/0/state").asText().equals("success")));
  }

  @Test
  void historyAgreesWithTheBranchAfterAKillOnEitherSideOfThePush() throws IOException {
    autoAir.with("AUTOAIR_STORAGE__REQUIRE_BASE_ETAG", false);
    autoAir.command("call", "save_dag_spec", save("first")).run().successfulOutput();

    assertThat(historyAfterKillIn("pre-receive")).containsExactly("first");
    assertThat(historyAfterKillIn("post-receive")).containsExactly("post-receive", "first");
  }

  /** The server's hook kills the saving process, and stops a push that has not landed yet. */
  private List<String> historyAfterKillIn(String hook) throws IOException {
    Path script = gitea.folderOf(repository).resolve("hooks/" + hook + ".d/kill");
    Process saving = autoAir.process("call", "save_dag_spec", "-").start();
    Files.writeString(script, "#!/bin/sh\nkill -9 " + saving.pid() + "\nexit 1\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Json.MAPPER.writeValue(saving.getOutputStream(), Json.read("arguments", save(hook)));
    assertThat(saving.onExit().join().exitValue()).isEqualTo(KILLED);
    Files.delete(script);

    try (Agent agent = autoAir.stdio()) {
      JsonNode versions = agent.call("get_dag_history", Map.of("dag_id", DAG)).path("items");
      JsonNode live = agent.call("get_dag_code", Map.of("dag_id", DAG));
      assertThat(live.path("etag")).isEqualTo(versions.at("/0/etag"));
      assertThat(live.path("code").asText()).contains("echo " + versions.at("/0/message").asText());
      assertThat(live.has("note")).isFalse();
      return versions.findValuesAsText("message");
    }
  }

  private void set(String key, Object value) {
    autoAir.with("AUTOAIR_DEPLOY__GIT__" + key, value);
  }

  private String refusal() {
    String message = autoAir.command("call", "save_dag_spec", save("hello")).run().err();
    assertThat(message).doesNotContain(gitea.token());
    return message;
  }

  private static String save(String word) {
    String spec =
        """
        dag_id: %s
        schedule: "@once"
        start_date: 2026-01-01
        nodes: [{id: greet, operator: BashOperator, args: {bash_command: echo %s}}]
        """;
    return Json.write(Map.of("spec", spec.formatted(DAG, word), "confirm", true, "message", word));
  }
}
