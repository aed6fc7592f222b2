package io.autoair.main.deploy;

import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;

/** A target's files, by relative paths with {@code /}. The empty path is the top folder. */
public interface TargetFiles {
  /** The names in the top folder: as a rule the very same set, until one of them changes. */
  NavigableSet<String> names();

  /** The regular file at this path. Empty for anything else, and for a path through a link. */
  Optional<Content> read(String path);

  /** A value that stays equal only while this file is unchanged. Empty when there is no telling. */
  Optional<?> revision(String path);

  /** When this file was last written; the epoch when it is gone. */
  Instant written(String path);

  /** Everything but folders at or under this path, sorted. Links are listed, not followed. */
  List<String> walk(String path);

  /** The Python files that Airflow would load and that define this DAG id, sorted. */
  List<String> defining(String dagId);

  /** Whether {@code .airflowignore} hides a file of this name in the top folder. */
  boolean ignores(String name);
}
