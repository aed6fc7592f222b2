package io.autoair.main.deploy.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.DeployTarget.Decision;
import io.autoair.main.deploy.FileChange;
import io.autoair.testing.Command;
import io.autoair.testing.Concurrently;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DagsFolderTest {
  private static final List<String> COUNTERS = List.of("count.py", "zähler/größe.sql");
  private static final int ROUNDS = 10;

  @TempDir Path root;

  /**
   * A writing process: three threads, each adding to both counters, and checking that they agree.
   */
  public static void main(String[] arguments) {
    DagsFolder folder = new DagsFolder(Path.of(arguments[0]));
    Concurrently.run(
        3,
        thread -> {
          for (int round = 0; round < ROUNDS; round++) {
            increment(folder, thread == 0 ? "COUNT" : "count");
            long versions =
                folder.read(
                    "count", files -> COUNTERS.stream().map(files::read).distinct().count());
            if (versions != 1) {
              throw new AssertionError("read two versions at once");
            }
          }
          return thread;
        });
    System.out.print(folder.files().walk("zähler").equals(COUNTERS.subList(1, 2)));
  }

  private static void increment(DagsFolder folder, String dagId) {
    folder.write(
        dagId,
        files ->
            new Decision<>(
                dagId,
                COUNTERS.stream()
                    .map(
                        path -> {
                          Content before = files.read(path).orElse(null);
                          int count = before == null ? 0 : Integer.parseInt(before.text());
                          return new FileChange(path, before, Content.of("" + (count + 1)));
                        })
                    .toList()));
  }

  @Test
  void writersInSeveralProcessesTakeTurnsAndLeaveFilesThatAnyoneCanRead() throws IOException {
    Path dags = root.resolve("new/dags");
    List<String> outputs =
        Concurrently.run(
            2,
            process ->
                Command.of(
                        "sh",
                        "-c",
                        "umask 077 && exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        dags)
                    .env("LC_ALL", "C")
                    .run()
                    .successfulOutput());

    assertThat(outputs).containsOnly("true");
    for (String counter : COUNTERS) {
      assertThat(new DagsFolder(dags).files().read(counter)).contains(Content.of("" + 6 * ROUNDS));
    }
    try (Stream<Path> entries = Files.walk(dags.getParent())) {
      for (Path entry : entries.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(entry)))
            .as("%s", entry)
            .isEqualTo(Files.isDirectory(entry) ? "rwxr-xr-x" : "rw-r--r--");
      }
    }
  }

  @Test
  void anEditInPlaceIsSeenAmongManyFilesAndALinkBackToTheTopAddsNothing() throws IOException {
    for (int i = 0; i < 1_100; i++) {
      Files.setLastModifiedTime(Files.createFile(root.resolve(i + ".py")), FileTime.fromMillis(0));
    }
    Files.createSymbolicLink(Files.createDirectory(root.resolve("sub")).resolve("top"), root);
    DagsFolder folder = new DagsFolder(root);
    assertThat(folder.files().defining("one")).isEmpty();
    Folders.write(root, "7.py", "from airflow import DAG\ndag = DAG('one')\n");
    assertThat(folder.files().defining("one")).containsExactly("7.py");
  }

  @Test
  void lookingAndDecidingAgainstAWriteCreateNothing() {
    DagsFolder folder = new DagsFolder(root.resolve("dags"));
    assertThat(folder.files().names()).isEmpty();
    assertThat(folder.<List<String>>read("a", files -> files.defining("a"))).isEmpty();
    assertThat(folder.<String>write("a", files -> Decision.keep("no"))).isEqualTo("no");
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void nothingIsReadOrWrittenThroughALink() throws IOException {
    Path outside = Folders.write(root, "outside/a.sql", "theirs").getParent();
    Path dags = Files.createDirectory(root.resolve("dags"));
    Files.createSymbolicLink(dags.resolve("linked"), outside);
    Files.createSymbolicLink(dags.resolve(".autoair"), outside);
    DagsFolder folder = new DagsFolder(dags);

    assertThat(folder.files().read("linked/a.sql")).isEmpty();
    assertThat(folder.files().walk("linked")).containsExactly("linked");
    assertThatThrownBy(() -> increment(folder, "count"))
        .hasMessageContaining(".autoair: is a link");
    assertThat(Folders.texts(outside)).containsOnlyKeys("a.sql");
  }

  @Test
  void theScanSeesWhatAirflowWouldLoad() throws IOException {
    String dag = "from airflow.sdk import DAG\nwith DAG('twin'):\n    pass\n";
    Path dags = root.resolve("dags");
    for (String path :
        List.of("a.py", "team/b.py", "old/c.py", "team/x_d.py", "team/x_kept.py", "e.txt")) {
      Folders.write(dags, path, dag);
    }
    Folders.write(dags, "broken.py", "def (");
    Folders.write(dags, ".airflowignore", "old/  # retired\r\nx_*\n");
    Folders.write(dags, "team/.airflowignore", "!x_kept.py\n");
    Files.createSymbolicLink(
        dags.resolve("shared"), Folders.write(root, "lib/f.py", dag).getParent());
    Files.createSymbolicLink(dags.resolve("team/loop"), dags);

    assertThat(new DagsFolder(dags).files().defining("twin"))
        .containsExactly("a.py", "shared/f.py", "team/b.py", "team/x_kept.py");
  }

  @Test
  void cachesNoticeAnEditOfTheSameSizeAndANewName() throws IOException {
    FileTime past = FileTime.from(Instant.now().minusSeconds(60));
    Path file = Folders.write(root, "a.py", "from airflow import DAG\ndag = DAG('one')\n");
    Files.setLastModifiedTime(file, past);
    Files.setLastModifiedTime(root, past);
    DagsFolder folder = new DagsFolder(root);
    assertThat(folder.files().defining("one")).containsExactly("a.py");
    assertThat(folder.files().names()).isSameAs(folder.files().names());

    Files.writeString(file, Files.readString(file).replace("one", "two"));
    Folders.write(root, "b.py", "");
    assertThat(folder.files().defining("one")).isEmpty();
    assertThat(folder.files().defining("two")).containsExactly("a.py");
    assertThat(folder.files().names()).containsExactly("a.py", "b.py");
  }
}
