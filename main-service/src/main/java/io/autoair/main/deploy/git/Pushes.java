package io.autoair.main.deploy.git;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.DeployTarget.Decision;
import io.autoair.main.deploy.DeployTarget.Written;
import io.autoair.main.deploy.PullRequest;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.main.deploy.forge.Forge;
import io.autoair.runtime.configuration.GitSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/** Decides each write on the remote's head, and decides it again if another push came first. */
final class Pushes {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** A rival may hold the server's lock on a branch that has not moved yet. */
  private static final int TRIES_ON_ONE_HEAD = 4;

  private final GitSettings settings;
  private final Clone clone;
  private final Remote remote;
  private final LiveHead live;
  private final Runnable afterStep;
  private final Commits commits;
  private final GitFailures failures;

  /** This process's writers would only make each other's pushes fail. */
  private final ReentrantLock turn = new ReentrantLock(true);

  private @Nullable Forge forge;

  Pushes(GitSettings settings, Clone clone, Remote remote, LiveHead live, Runnable afterStep) {
    this.settings = settings;
    this.clone = clone;
    this.remote = remote;
    this.live = live;
    this.afterStep = afterStep;
    this.commits = new Commits(clone);
    this.failures = new GitFailures(settings);
  }

  <T> Written<T> write(String dagId, Commit commit, Function<TargetFiles, Decision<T>> writer) {
    long start = System.nanoTime();
    awaitTurn();
    try {
      Attempts attempts = new Attempts(dagId, commit);
      do {
        Optional<Written<T>> written = attempts.next(writer);
        if (written.isPresent()) {
          return written.get();
        }
      } while (System.nanoTime() - start < PATIENCE.toNanos());
      throw failures.busy();
    } finally {
      turn.unlock();
    }
  }

  private void awaitTurn() {
    try {
      if (!turn.tryLock(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        throw failures.busy();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failures.busy();
    }
  }

  /** The tries of one write. A try that lost a race has no result. */
  private final class Attempts {
    private final String dagId;
    private final Commit commit;
    private @Nullable ObjectId rejectedAt;
    private int rejections;

    Attempts(String dagId, Commit commit) {
      this.dagId = dagId;
      this.commit = commit;
    }

    <T> Optional<Written<T>> next(Function<TargetFiles, Decision<T>> writer) {
      long start = System.nanoTime();
      try (Remote.Push push = remote.startPush()) {
        CommitFiles base = live.saw(push.head(settings.branch()), start);
        afterStep.run();
        Decision<T> decision = writer.apply(base);
        if (decision.changes().isEmpty()) {
          return Optional.of(new Written<>(decision.result(), null));
        }
        ObjectId tree = commits.tree(base, decision.changes());
        afterStep.run();
        PullRequest text = decision.pullRequest();
        if (text != null || settings.mode() == GitSettings.Mode.PR) {
          return propose(push, base.commit(), tree, text == null ? PullRequest.PLAIN : text)
              .map(url -> new Written<>(decision.result(), url));
        }
        // The only parent is the head that the server must still have, so nothing is ever forced.
        ObjectId next = commits.commit(tree, List.of(base.commit()), commit);
        if (!move(push, settings.branch(), base.commit(), next)) {
          return Optional.empty();
        }
        live.saw(next, System.nanoTime());
        return Optional.of(new Written<>(decision.result(), null));
      }
    }

    /** An open pull request gains a commit. Without one, its branch starts afresh. */
    private Optional<String> propose(
        Remote.Push push, ObjectId base, ObjectId tree, PullRequest text) {
      if (base.equals(ObjectId.zeroId())) {
        throw failures.noFirstCommit();
      }
      if (forge == null) {
        forge = new Forge(settings);
      }
      Forge api = forge;
      String branch = branch();
      ObjectId tip = push.head(branch);
      Optional<String> open = api.find(branch);
      boolean continues = open.isPresent() && !tip.equals(ObjectId.zeroId());
      boolean current = continues && clone.contains(tip, base);
      if (!current || !clone.use(git -> git.parseCommit(tip).getTree().equals(tree))) {
        List<ObjectId> parents =
            current ? List.of(tip) : continues ? List.of(tip, base) : List.of(base);
        if (!move(push, branch, tip, commits.commit(tree, parents, commit))) {
          return Optional.empty();
        }
      }
      String url = api.publish(branch, open, commit, text);
      afterStep.run();
      return Optional.of(url);
    }

    /** One for each DAG and author, so that nobody's save replaces what another has proposed. */
    private String branch() {
      String key = String.join("\n", settings.branch(), settings.path(), dagId, commit.author());
      String name = dagId.replaceAll("[^\\w-]", "-");
      return "autoair/%.60s-%.10s".formatted(name, Content.of(key).sha256());
    }

    private boolean move(Remote.Push push, String branch, ObjectId from, ObjectId to) {
      afterStep.run();
      Optional<String> rejection = push.move(branch, from, to);
      afterStep.run();
      if (rejection.isPresent()) {
        rejections = from.equals(rejectedAt) ? rejections + 1 : 1;
        rejectedAt = from;
        if (GitFailures.isByRule(rejection.get()) || rejections == TRIES_ON_ONE_HEAD) {
          throw failures.rejected(branch, rejection.get());
        }
        long millis = ThreadLocalRandom.current().nextLong(10, 30) << (2 * (rejections - 1));
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
      }
      return rejection.isEmpty();
    }
  }
}
