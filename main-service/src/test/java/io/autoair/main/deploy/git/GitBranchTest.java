package io.autoair.main.deploy.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.DeployTarget.Decision;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.runtime.configuration.ConfigurationException;
import io.autoair.testing.Command;
import io.autoair.testing.PlainGit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GitBranchTest extends GitTest {
  private static final String[] DAG = {"d.py", "d.dagspec.json", "d/sql/q.sql"};
  private static final int KILLED = 137;

  private PlainGit remote;

  /** Writes, and ends the process as {@code kill -9} does after the given step. */
  public static void main(String[] arguments) {
    AtomicInteger steps = new AtomicInteger(Integer.parseInt(arguments[2]));
    Runnable crash =
        () -> {
          if (steps.decrementAndGet() == 0) {
            Runtime.getRuntime().halt(KILLED);
          }
        };
    put(target(Path.of(arguments[0]), Map.of("url", arguments[1]), crash), "new", DAG);
  }

  @BeforeEach
  void createRemote() {
    remote = PlainGit.bare(root.resolve("remote.git"));
    settings.put("url", remote.url());
  }

  @Test
  void aWriteIsOneCommitByItsAuthorAndLeavesTheRestAlone() throws IOException {
    PlainGit outside = PlainGit.cloneOf(remote.url(), root.resolve("outside"));
    Path dags = Files.createDirectories(outside.folder().resolve("air/dags"));
    Files.writeString(dags.resolve("d-run.sh"), "").toFile().setExecutable(true);
    Files.createSymbolicLink(dags.resolve("link.py"), Path.of("d-run.sh"));
    outside.publish();
    String before = remote.run("ls-tree", "-r", "main");
    DeployTarget target = target("path", "./air/dags/");

    target.write(
        "d",
        new Commit("Åda <x>\ncommitter evil", "Save d", "Why\n\nSigned-off-by: boss <b@x>"),
        files -> new Decision<>("", changes(files, "1", DAG)));

    assertThat(remote.run("log", "-1", "--format=%an|%cn|%s|%(trailers)|%b"))
        .isEqualTo("Åda x committer evil|AutoAir|Save d: Why||> Signed-off-by: boss <b@x>");
    assertThat(remote.run("show", "--format=", "--name-only").lines())
        .containsExactly("air/dags/d.dagspec.json", "air/dags/d.py", "air/dags/d/sql/q.sql");
    TargetFiles files = target.files();
    assertThat(files.names()).containsExactly("d", "d-run.sh", "d.dagspec.json", "d.py", "link.py");
    assertThat(files.walk("d")).containsExactly("d/sql/q.sql");
    assertThat(files.read("link.py")).isEmpty();
    assertThat(files.written("d.py")).isAfter(Instant.EPOCH);

    put(target, null, DAG);
    assertThat(remote.run("ls-tree", "-r", "main")).isEqualTo(before);
    assertThat(target.files().names()).doesNotContain("d");
    remote.run("fsck", "--strict");
  }

  @Test
  void aPushThatLosesARaceIsDecidedAgainOnTheNewHead() {
    put(target(), "old", "d.py");
    DeployTarget rival = target(root.resolve("rival"), settings, () -> {});
    List<List<String>> seen = new ArrayList<>();

    target()
        .write(
            "d",
            COMMIT,
            files -> {
              seen.add(List.copyOf(files.names()));
              if (seen.size() == 1) {
                put(rival, "theirs", "e.py");
              }
              return new Decision<>("", changes(files, "ours", "d.py"));
            });

    assertThat(seen).containsExactly(List.of("d.py"), List.of("d.py", "e.py"));
    assertThat(remote.run("show", "main:d.py", "main:e.py")).isEqualTo("ourstheirs");
    assertThat(remote.run("rev-list", "--count", "main")).isEqualTo("3");
  }

  @Test
  @Timeout(60)
  void aWriteSeesAnOutsidePushAtOnceAndAReadSoon() throws InterruptedException {
    DeployTarget target = target();
    assertThat(target.files().names()).isEmpty();
    put(target(root.resolve("rival"), settings, () -> {}), "1", "d.py");
    assertThat(target.write("d", COMMIT, files -> Decision.keep(files.read("d.py"))).result())
        .contains(Content.of("1"));

    remote.run("update-ref", "-d", "refs/heads/main");
    while (!target.files().names().isEmpty()) {
      Thread.sleep(50);
    }
  }

  @Test
  void findsTheFilesThatAirflowWouldLoadForAnId() {
    DeployTarget target = target();
    put(
        target,
        "from airflow import DAG\nwith DAG('twin'): pass\n",
        "a.py",
        "sub/b.py",
        "old/c.py",
        "sub/x.py",
        "a.txt");
    put(target, "old/\nx.py # gone", ".airflowignore");

    assertThat(target.files().defining("twin")).containsExactly("a.py", "sub/b.py");
    assertThat(target.files().defining("other")).isEmpty();
    assertThat(target.files().ignores("x.py")).isTrue();
  }

  @Test
  void refusesWhatWouldDamageTheRepository() {
    put(target(), "a file", "dags");

    assertThatThrownBy(() -> put(target("path", "dags"), "1", "d.py"))
        .hasMessageContaining("'dags' in the repository is in the way");
    assertThatThrownBy(() -> put(target(), "1", "d/.GIT/config"))
        .hasMessageContaining("git cannot hold this path");
    assertThatThrownBy(() -> put(target("branch", "mian"), "1", "d.py"))
        .hasMessageContainingAll("no branch 'mian'", "deploy.git.branch", "'main'");
    assertThat(remote.run("rev-list", "--count", "--all")).isEqualTo("1");
  }

  @Test
  void aProcessKilledAtAnyStepLeavesOneWholeVersion() {
    put(target(), "old", DAG);
    List<String> outcomes = new ArrayList<>();
    for (int step = 1; !outcomes.contains("newnewnew"); step++) {
      Command.Result child =
          Command.of(
                  Path.of(System.getProperty("java.home"), "bin", "java"),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  getClass().getName(),
                  root,
                  remote.url(),
                  step)
              .run();
      assertThat(child.exitCode()).as(child.err()).isEqualTo(KILLED);
      outcomes.add(remote.run("show", "main:" + DAG[0], "main:" + DAG[1], "main:" + DAG[2]));
      assertThat(target().files().read("d.py").orElseThrow().text())
          .isEqualTo(remote.run("show", "main:d.py"));
    }

    assertThat(outcomes).containsExactly("oldoldold", "oldoldold", "oldoldold", "newnewnew");
    put(target(), "next", DAG);
    assertThat(remote.run("rev-list", "--count", "main")).isEqualTo("3");
  }

  @ParameterizedTest
  @CsvSource({
    "url, https://ada:hunter2@127.0.0.1/a/b.git, no password or token",
    "url, ssh://ada:hunter2@127.0.0.1/a/b.git, no password or token",
    "url, ext::hunter2, must be like",
    "path, ../dags, inside the repository",
    "mode, pr, set deploy.git.forge",
    "mode, pull, push",
    "forge, GitHub, set deploy.git.token",
    "token, hunter2 x, paste it again"
  })
  void aMistakenSettingIsNamedWithoutItsSecret(String key, String value, String advice) {
    assertThatThrownBy(() -> target(key, value))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("deploy.git." + key, advice)
        .hasMessageNotContaining("hunter2");
  }
}
