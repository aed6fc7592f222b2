package io.autoair.main.deploy.folder;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.FileChange;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.main.deploy.TargetPaths;
import io.autoair.operations.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A folder that Airflow reads. Looking at it creates nothing, not even the folder. */
public final class DagsFolder implements DeployTarget {
  /** Locks and writes in progress. No name in it ends in {@code .py}, so Airflow loads none. */
  static final String WORK = TargetPaths.OWN_FOLDER + "/work";

  private final Disk disk;
  private final FolderFiles files;

  public DagsFolder(Path root) {
    this(root, () -> {});
  }

  /** {@code afterStep} runs after each change to the disk, so that a test can crash there. */
  DagsFolder(Path root, Runnable afterStep) {
    disk = new Disk(root, afterStep);
    files = new FolderFiles(disk);
  }

  /**
   * Settles every write that a crash interrupted. One that cannot be settled blocks only its DAG.
   */
  public void recover() {
    Path work = disk.resolve(WORK);
    if (!Files.isDirectory(work)) {
      return;
    }
    try (Stream<Path> entries = Files.list(work)) {
      entries
          .map(entry -> entry.getFileName().toString())
          .filter(name -> name.matches("[0-9a-f]{32}"))
          .forEach(this::recover);
    } catch (IOException e) {
      warn(e);
    }
  }

  private void recover(String key) {
    try {
      writeLocked(key, unused -> Decision.keep(key));
    } catch (IOException | UncheckedIOException | Refusal e) {
      warn(e);
    }
  }

  @Override
  public TargetFiles files() {
    recover();
    return files;
  }

  @Override
  public <T> T read(String dagId, Function<TargetFiles, T> reader) {
    String key = key(dagId);
    DagLock lock = new DagLock(disk, key);
    try {
      if (!lock.exists()) {
        T result = reader.apply(files.look());
        // A writer makes the lock before anything else, so none has started.
        if (!lock.exists()) {
          return result;
        }
      }
      try (DagLock.Held unused = lock.shared()) {
        if (!new Journal(disk, key).isCommitted()) {
          return reader.apply(files.look());
        }
      }
      return writeLocked(key, recovered -> Decision.keep(reader.apply(recovered)));
    } catch (IOException e) {
      throw disk.failure(e);
    }
  }

  @Override
  public <T> Written<T> write(
      String dagId, Commit commit, Function<TargetFiles, Decision<T>> writer) {
    return new Written<>(write(dagId, writer), null);
  }

  <T> T write(String dagId, Function<TargetFiles, Decision<T>> writer) {
    try {
      if (!Files.exists(disk.resolve(WORK))) {
        // A first write that is turned down leaves no trace in someone's folder.
        Decision<T> decision = read(dagId, writer);
        if (decision.changes().isEmpty()) {
          return decision.result();
        }
        disk.createFolders(WORK);
        disk.write(WORK + "/.gitignore", Content.of("*\n"));
      }
      return writeLocked(key(dagId), writer);
    } catch (IOException e) {
      throw disk.failure(e);
    }
  }

  private <T> T writeLocked(String key, Function<TargetFiles, Decision<T>> writer)
      throws IOException {
    try (DagLock.Held unused = new DagLock(disk, key).exclusive()) {
      Journal journal = new Journal(disk, key);
      journal.finish();
      Decision<T> decision = writer.apply(files.look());
      if (decision.pullRequest() != null) {
        throw new IllegalArgumentException("A folder opens no pull requests");
      }
      List<FileChange> changes = decision.changes();
      if (!changes.isEmpty()) {
        journal.commit(changes);
        List<String> spared = journal.finish();
        if (!spared.isEmpty()) {
          throw new Refusal(
              Refusal.Kind.UNAVAILABLE,
              spared.get(0) + " was changed by someone else during the write, and was kept",
              "the DAG's other files were written; call again without confirm to see its state");
        }
      }
      return decision.result();
    }
  }

  private static String key(String dagId) {
    return Content.of(TargetPaths.folded(dagId)).sha256().substring(0, 32);
  }

  private static void warn(Exception e) {
    System.getLogger(DagsFolder.class.getName())
        .log(Level.WARNING, "An interrupted write to the DAGs folder is not settled: " + e);
  }
}
