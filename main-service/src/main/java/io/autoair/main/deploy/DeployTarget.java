package io.autoair.main.deploy;

import java.util.List;
import java.util.function.Function;

/**
 * The truth about what is live, shared by any number of threads and processes.
 *
 * <p>A function given to a target may run more than once, so it must change nothing itself. A
 * target that cannot be used throws a {@code Refusal}.
 */
public interface DeployTarget {
  /** What a writer wants to happen, and what to tell its caller once it has. */
  record Decision<T>(T result, List<FileChange> changes) {
    public static <T> Decision<T> keep(T result) {
      return new Decision<>(result, List.of());
    }
  }

  /** The files as they are now, with no promise that a DAG's files are of one version. */
  TargetFiles files();

  /** Shows {@code reader} one whole version of this DAG's files. */
  <T> T read(String dagId, Function<TargetFiles, T> reader);

  /**
   * Makes the changes that {@code writer} decides on: in their order, durably, and all or none. No
   * other writer of this DAG, under any letter case of its id, comes between the look and the
   * change.
   */
  <T> T write(String dagId, Function<TargetFiles, Decision<T>> writer);
}
