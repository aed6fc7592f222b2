package io.autoair.main.deploy.folder;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.DeployTarget.Decision;
import io.autoair.main.deploy.FileChange;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stops a write after each of its changes to the disk, as the death of the process would. */
class CrashTest {
  private static final class Crash extends Error {
    private static final long serialVersionUID = 1L;
  }

  // A file becomes a folder, a folder becomes a file, one file changes and one goes.
  private static final Map<String, String> OLD =
      Map.of(
          "d.py", "old", "d.dagspec.json", "old", "f/a", "old", "f/b/c", "old", "f/gone/x", "old");
  private static final Map<String, String> NEW =
      Map.of("d.py", "new", "d.dagspec.json", "new", "f/a/b", "new", "f/b", "new");

  @TempDir Path root;
  private int folders;

  @Test
  void everyCrashOfASaveOrADeleteRecoversToOneWholeVersion() throws IOException {
    for (var versions :
        List.of(
            List.of(OLD, NEW),
            List.of(Map.<String, String>of(), NEW),
            List.of(OLD, Map.<String, String>of()))) {
      List<Map<String, String>> outcomes = new ArrayList<>();
      for (int step = 1; ; step++) {
        Path dags = folderWith(versions.get(0));
        if (!crashes(dags, step, folder -> write(folder, versions.get(0), versions.get(1)))) {
          break;
        }
        assertThat(Folders.texts(dags).keySet())
            .filteredOn(path -> path.endsWith(".py"))
            .isSubsetOf("d.py");
        new DagsFolder(dags).recover();
        outcomes.add(live(dags));
        assertThat(Folders.texts(dags).keySet()).noneMatch(path -> path.matches(".*(tmp|journal)"));
      }
      int commit = outcomes.indexOf(versions.get(1));
      assertThat(outcomes.subList(0, commit)).containsOnly(versions.get(0));
      assertThat(outcomes.subList(commit, outcomes.size())).containsOnly(versions.get(1));
    }
  }

  @Test
  void aRecoveryThatKeepsCrashingStillEndsWithTheNewVersion() throws IOException {
    Path dags = committed();
    int attempts = 0;
    while (crashes(dags, 1, DagsFolder::recover)) {
      assertThat(++attempts).isLessThan(50);
    }
    assertThat(attempts).isGreaterThan(NEW.size());
    assertThat(live(dags)).isEqualTo(NEW);
  }

  @Test
  void aReaderFinishesAnInterruptedWriteFirst() throws IOException {
    String seen =
        new DagsFolder(committed()).read("d", files -> files.read("d.py").orElseThrow().text());
    assertThat(seen).isEqualTo("new");
  }

  @Test
  void recoverySparesAFileThatSomeoneChangedAfterTheCrash() throws IOException {
    Path dags = committed();
    Folders.write(dags, "d.py", "by hand");
    Folders.write(dags, "f/gone/x", "by hand");
    new DagsFolder(dags).recover();
    assertThat(live(dags))
        .containsEntry("d.py", "by hand")
        .containsEntry("f/gone/x", "by hand")
        .containsEntry("d.dagspec.json", "new");
  }

  @Test
  void aJournalOfFormatOneIsFinished() throws IOException {
    Folders.copy(Path.of("src/test/formats/journal-1"), root);
    new DagsFolder(root).recover();
    assertThat(live(root)).isEqualTo(Map.of("d.txt", "new\n"));
  }

  /** A folder whose writer died right after its commit. */
  private Path committed() throws IOException {
    for (int step = 1; ; step++) {
      Path dags = folderWith(OLD);
      assertThat(crashes(dags, step, folder -> write(folder, OLD, NEW))).isTrue();
      if (Folders.texts(dags).keySet().stream().anyMatch(path -> path.endsWith("/journal"))) {
        return dags;
      }
    }
  }

  private Path folderWith(Map<String, String> files) throws IOException {
    Path dags = root.resolve("dags" + folders++);
    for (var file : files.entrySet()) {
      Folders.write(dags, file.getKey(), file.getValue());
    }
    return dags;
  }

  private static boolean crashes(Path dags, int step, Consumer<DagsFolder> work) {
    AtomicInteger steps = new AtomicInteger();
    try {
      work.accept(
          new DagsFolder(
              dags,
              () -> {
                if (steps.incrementAndGet() >= step) {
                  throw new Crash();
                }
              }));
      return false;
    } catch (Crash expected) {
      return true;
    }
  }

  private static void write(
      DagsFolder folder, Map<String, String> before, Map<String, String> after) {
    List<FileChange> changes = new ArrayList<>();
    before.keySet().stream()
        .filter(path -> !after.containsKey(path))
        .sorted()
        .forEach(path -> changes.add(new FileChange(path, Content.of("old"), null)));
    after.keySet().stream()
        .sorted()
        .forEach(
            path ->
                changes.add(
                    new FileChange(
                        path,
                        before.containsKey(path) ? Content.of("old") : null,
                        Content.of("new"))));
    folder.write("d", files -> new Decision<>("done", changes));
  }

  private static Map<String, String> live(Path dags) throws IOException {
    Map<String, String> files = Folders.texts(dags);
    files.keySet().removeIf(path -> path.startsWith(".autoair/"));
    return files;
  }
}
