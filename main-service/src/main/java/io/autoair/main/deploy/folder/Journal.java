package io.autoair.main.deploy.folder;

import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.FileChange;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a change to several files atomic. New contents are staged first, and the rename that
 * creates the journal is the commit: before it a crash leaves the old version, and after it {@link
 * #finish} completes the new one, however often it is interrupted. Used under the DAG's lock.
 */
final class Journal {
  private static final int FORMAT = 1;

  /**
   * One file's change. Its new content is staged under its index.
   *
   * @param before the SHA-256 of the file that it replaces or removes
   */
  record Step(String path, @Nullable String before, boolean remove) {}

  record Plan(int format, List<Step> steps) {}

  private final Disk disk;
  private final String folder;
  private final String file;

  Journal(Disk disk, String key) {
    this.disk = disk;
    this.folder = DagsFolder.WORK + "/" + key;
    this.file = folder + "/journal";
  }

  boolean isCommitted() {
    return disk.exists(file);
  }

  void commit(List<FileChange> changes) throws IOException {
    try {
      disk.createFolders(folder);
      List<Step> steps = new ArrayList<>();
      for (FileChange change : changes) {
        disk.requireWritable(change.path());
        if (change.after() != null) {
          disk.write(staged(steps.size()), change.after());
        }
        String before = change.before() == null ? null : change.before().sha256();
        steps.add(new Step(change.path(), before, change.after() == null));
      }
      disk.write(file + ".tmp", Content.of(Json.write(new Plan(FORMAT, steps))));
      disk.sync(folder);
    } catch (IOException e) {
      disk.removeTree(folder);
      throw e;
    }
    disk.move(file + ".tmp", file);
  }

  /**
   * Carries out a committed change, or drops one that was not committed.
   *
   * @return the paths left alone because someone else has changed them since the commit
   */
  List<String> finish() throws IOException {
    List<String> spared = new ArrayList<>();
    Optional<Content> journal = disk.read(file);
    if (journal.isPresent()) {
      List<Step> steps = steps(journal.get());
      for (int index = 0; index < steps.size(); index++) {
        if (!carryOut(steps.get(index), staged(index))) {
          spared.add(steps.get(index).path());
        }
      }
      for (Step step : steps) {
        if (step.remove()) {
          disk.removeEmptyFoldersAbove(step.path());
        }
      }
      disk.remove(file);
    }
    disk.removeTree(folder);
    return spared;
  }

  private boolean carryOut(Step step, String staged) throws IOException {
    if (!step.remove() && !disk.exists(staged)) {
      return true;
    }
    Optional<Content> current = disk.read(step.path());
    if (current.isPresent() && !current.get().sha256().equals(step.before())) {
      return false;
    }
    if (step.remove()) {
      if (current.isPresent()) {
        disk.remove(step.path());
      }
      return true;
    }
    if (current.isEmpty()) {
      if (disk.isBlocked(step.path())) {
        return false;
      }
      disk.removeTree(step.path());
    }
    disk.move(staged, step.path());
    return true;
  }

  private List<Step> steps(Content journal) throws IOException {
    var plan = Json.MAPPER.readTree(journal.text());
    if (plan.path("format").asInt() != FORMAT) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          file + " is an unfinished write by a newer AutoAir",
          "start that release once to finish it");
    }
    return Json.MAPPER.treeToValue(plan, Plan.class).steps();
  }

  private String staged(int index) {
    return folder + "/" + index + ".tmp";
  }
}
