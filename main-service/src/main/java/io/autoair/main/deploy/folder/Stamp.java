package io.autoair.main.deploy.folder;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells that a file or folder has not changed, without reading it. */
record Stamp(FileTime modified, long size, @Nullable Object identity) {
  /** The coarsest clock of a file system. Within it, a second change may keep the first's time. */
  private static final long TICK_MILLIS = 2_000;

  /** Empty while the entry is too fresh for its time to be trusted. */
  static Optional<Stamp> of(BasicFileAttributes entry) {
    FileTime modified = entry.lastModifiedTime();
    return Math.abs(System.currentTimeMillis() - modified.toMillis()) < TICK_MILLIS
        ? Optional.empty()
        : Optional.of(new Stamp(modified, entry.size(), entry.fileKey()));
  }
}
