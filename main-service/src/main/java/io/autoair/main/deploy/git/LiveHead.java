package io.autoair.main.deploy.git;

import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.GitSettings;
import java.time.Duration;
import java.util.Objects;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** The branch's files as last seen. Readers share one look at the remote, and its failure too. */
final class LiveHead {
  private static final long FRESH_NANOS = Duration.ofSeconds(1).toNanos();

  private record Seen(CommitFiles files, long at) {}

  private final GitSettings settings;
  private final Clone clone;
  private final Remote remote;
  private final Definitions definitions = new Definitions();
  private final Object looking = new Object();
  private volatile @Nullable Seen seen;
  private @Nullable Refusal failure;
  private long lookedAt = System.nanoTime() - FRESH_NANOS;

  LiveHead(GitSettings settings, Clone clone, Remote remote) {
    this.settings = settings;
    this.clone = clone;
    this.remote = remote;
  }

  CommitFiles recent() {
    Seen last = seen;
    return last != null && isFresh(last.at()) ? last.files() : look();
  }

  /** Notes where the branch was at {@code nanoTime}, and returns the files there. */
  synchronized CommitFiles saw(ObjectId head, long nanoTime) {
    Seen last = seen;
    boolean moved = last == null || !last.files().commit().equals(head);
    CommitFiles files =
        last != null && !moved
            ? last.files()
            : new CommitFiles(clone, head, settings.path(), definitions);
    // A slow look must not hide a write that ended in the meantime.
    if (last == null || nanoTime - last.at() > 0) {
      seen = new Seen(files, nanoTime);
      if (moved && !head.equals(ObjectId.zeroId())) {
        clone.remember(head);
      }
    }
    return files;
  }

  private CommitFiles look() {
    synchronized (looking) {
      if (!isFresh(lookedAt)) {
        long start = System.nanoTime();
        try {
          saw(remote.fetch(settings.branch()), start);
          failure = null;
        } catch (Refusal e) {
          failure = e;
        }
        lookedAt = System.nanoTime();
      }
      if (failure != null) {
        throw failure;
      }
      return Objects.requireNonNull(seen).files();
    }
  }

  private static boolean isFresh(long nanoTime) {
    return System.nanoTime() - nanoTime < FRESH_NANOS;
  }
}
