package io.autoair.main.deploy.git;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.autoair.main.deploy.Content;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.GitSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.StoredConfig;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.util.FileUtils;

/**
 * A bare repository that holds neither address nor token. Every change to it is one rename, so
 * processes share it, and a killed one leaves no lock behind.
 */
record Clone(Path folder, Repository repository) {
  /** JGit's own background clean-up takes a lock that would outlive a killed process. */
  private static final Executor CLEAN_UP =
      new ThreadPoolExecutor(
          0,
          1,
          0,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Clone::daemon,
          new ThreadPoolExecutor.DiscardPolicy());

  interface Use<T> {
    T of(Repository repository) throws IOException;
  }

  static Clone in(Path clones, GitSettings settings) {
    NoGitConfig.install();
    Path folder =
        clones.resolve(
            Content.of(settings.url() + " " + settings.branch()).sha256().substring(0, 16));
    try {
      if (!Files.exists(folder)) {
        create(folder, Files.createTempDirectory(Files.createDirectories(clones), "new"));
      }
      return new Clone(folder, open(folder));
    } catch (IOException e) {
      throw failure(folder, e);
    }
  }

  <T> T use(Use<T> use) {
    try {
      return use.of(repository);
    } catch (IOException e) {
      throw failure(folder, e);
    }
  }

  boolean lacks(ObjectId commit) {
    return !commit.equals(ObjectId.zeroId()) && !use(git -> git.getObjectDatabase().has(commit));
  }

  /** Whether {@code tip} is {@code commit} or comes after it. */
  boolean contains(ObjectId tip, ObjectId commit) {
    return use(
        git -> {
          try (RevWalk walk = new RevWalk(git)) {
            return !tip.equals(ObjectId.zeroId())
                && walk.isMergedInto(walk.parseCommit(commit), walk.parseCommit(tip));
          }
        });
  }

  /** Tells the next fetch what it need not ask for, and the clean-up what to keep. */
  void remember(ObjectId head) {
    try {
      Path next = Files.writeString(Files.createTempFile(folder, "head", ""), head.name() + "\n");
      Files.move(next, folder.resolve("refs/heads/live"), ATOMIC_MOVE);
    } catch (IOException e) {
      // It only saves time, and must not fail a write that has landed.
      System.getLogger(Clone.class.getName())
          .log(System.Logger.Level.WARNING, failure(folder, e).getMessage());
    }
    CLEAN_UP.execute(() -> repository.autoGC(NullProgressMonitor.INSTANCE));
  }

  private static void create(Path folder, Path scratch) throws IOException {
    try (Repository repository = open(scratch)) {
      repository.create(true);
      StoredConfig config = repository.getConfig();
      // The token is for the configured address alone.
      config.setBoolean("http", null, "followRedirects", false);
      // Each save rewrites a tree that lists every DAG, and that is mostly hashes.
      config.setInt("core", null, "compression", 1);
      config.setInt("gc", null, "auto", 2_000);
      config.setBoolean("gc", null, "autoDetach", false);
      // Replaced packs would count towards the next clean-up, and start it at once.
      config.setString("gc", null, "prunePackExpire", "now");
      config.setBoolean("pack", null, "buildBitmaps", false);
      config.save();
    }
    try {
      Files.move(scratch, folder, ATOMIC_MOVE);
    } catch (IOException e) {
      FileUtils.delete(scratch.toFile(), FileUtils.RECURSIVE);
      if (!Files.exists(folder)) {
        throw e;
      }
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "git-clean-up");
    thread.setDaemon(true);
    return thread;
  }

  private static Repository open(Path folder) throws IOException {
    return new FileRepositoryBuilder().setGitDir(folder.toFile()).setBare().build();
  }

  private static Refusal failure(Path folder, IOException cause) {
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "the clone in " + folder + " cannot be used (" + cause + ")",
        "see that AutoAir may write there and has room, or remove that folder, which is only a"
            + " cache, and start AutoAir again");
  }
}
