package io.autoair.main.deploy;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The truth about what is live, shared by any number of threads and processes.
 *
 * <p>A function given to a target may run more than once, so it must change nothing itself. A
 * target that cannot be used throws a {@code Refusal}.
 */
public interface DeployTarget {
  /**
   * What a writer wants to happen, and what to tell its caller once it has.
   *
   * @param pullRequest null to make the changes live, where the target's mode allows that
   */
  record Decision<T>(T result, List<FileChange> changes, @Nullable PullRequest pullRequest) {
    public Decision(T result, List<FileChange> changes) {
      this(result, changes, null);
    }

    public static <T> Decision<T> keep(T result) {
      return new Decision<>(result, List.of());
    }
  }

  /** A write's outcome. It has an address when its changes went to a pull request. */
  record Written<T>(T result, @Nullable String prUrl) {}

  /** Whether this target's mode is {@code pr}, so that every writer should ask for one. */
  default boolean requiresPullRequests() {
    return false;
  }

  /** Whether a {@link Decision} may ask for a pull request. */
  default boolean opensPullRequests() {
    return false;
  }

  /** The files as they are now, with no promise that a DAG's files are of one version. */
  TargetFiles files();

  /** Shows {@code reader} one whole version of this DAG's files. */
  <T> T read(String dagId, Function<TargetFiles, T> reader);

  /**
   * Makes the changes that {@code writer} decides on: in their order, durably, and all or none. No
   * other writer of this DAG, under any letter case of its id, comes between the look and the
   * change. {@code writer} always sees what is live, never an open pull request.
   */
  <T> Written<T> write(String dagId, Commit commit, Function<TargetFiles, Decision<T>> writer);
}
