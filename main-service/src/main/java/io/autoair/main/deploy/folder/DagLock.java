package io.autoair.main.deploy.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.autoair.main.deploy.Content;
import io.autoair.operations.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * One DAG's lock, across threads and processes. The system frees it when its holder dies. A lock
 * file can never be removed safely, so DAGs share a fixed number of them.
 */
final class DagLock {
  /** A lock that is held until it is closed. */
  interface Held extends Closeable {}

  private static final int STRIPES = 32;
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  // A file lock belongs to the whole process, and closing any channel to its file frees it.
  private static final List<ReentrantLock> IN_PROCESS =
      Stream.generate(() -> new ReentrantLock(true)).limit(STRIPES).toList();

  private final Disk disk;
  private final String path;
  private final ReentrantLock inProcess;

  DagLock(Disk disk, String key) {
    int stripe = Integer.parseInt(key.substring(0, 2), 16) % STRIPES;
    this.disk = disk;
    this.path = DagsFolder.WORK + "/" + stripe + ".lock";
    this.inProcess = IN_PROCESS.get(stripe);
  }

  boolean exists() {
    return Files.exists(disk.resolve(path));
  }

  /** Needs no permission to write, and a lock that {@link #exists}. */
  Held shared() throws IOException {
    return acquire(true);
  }

  Held exclusive() throws IOException {
    return acquire(false);
  }

  private Held acquire(boolean shared) throws IOException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      if (!inProcess.tryLock(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
        throw busy();
      }
      boolean held = false;
      try {
        FileChannel channel = lockFile(shared, deadline);
        held = true;
        return () -> {
          try {
            channel.close();
          } finally {
            inProcess.unlock();
          }
        };
      } finally {
        if (!held) {
          inProcess.unlock();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for " + path);
    }
  }

  private FileChannel lockFile(boolean shared, long deadline)
      throws IOException, InterruptedException {
    if (!shared) {
      disk.createFolders(DagsFolder.WORK);
      if (!exists()) {
        disk.write(path, Content.of(""));
      }
    }
    FileChannel channel =
        FileChannel.open(disk.resolve(path), shared ? READ : WRITE, NOFOLLOW_LINKS);
    try {
      // Waiting in the kernel has no time limit, and reports false deadlocks between threads.
      while (channel.tryLock(0, Long.MAX_VALUE, shared) == null) {
        if (System.nanoTime() - deadline > 0) {
          throw busy();
        }
        Thread.sleep(2);
      }
      return channel;
    } catch (IOException | InterruptedException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private Refusal busy() {
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "another writer has held " + path + " for " + PATIENCE.toSeconds() + " s",
        "nothing was changed; try again");
  }
}
