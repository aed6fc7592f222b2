package io.autoair.main.deploy.folder;

import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.IgnoreRules;
import io.autoair.main.deploy.TargetFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The reading side of the DAGs folder. */
final class FolderFiles implements TargetFiles {
  private interface Reading<T> {
    T get() throws IOException;
  }

  private final Disk disk;
  private final DagIdScan scan;
  private final AtomicReference<Listing> latest;
  private final boolean listsOnce;
  private @Nullable Listing listed;

  FolderFiles(Disk disk) {
    this(disk, new DagIdScan(disk), new AtomicReference<>(Listing.EMPTY), false);
  }

  private FolderFiles(
      Disk disk, DagIdScan scan, AtomicReference<Listing> latest, boolean listsOnce) {
    this.disk = disk;
    this.scan = scan;
    this.latest = latest;
    this.listsOnce = listsOnce;
  }

  /** For one decision on one thread, which then lists the top folder at most once. */
  FolderFiles look() {
    return new FolderFiles(disk, scan, latest, true);
  }

  @Override
  public NavigableSet<String> names() {
    return checked(this::list).names();
  }

  @Override
  public Optional<Content> read(String path) {
    return checked(() -> disk.read(path));
  }

  @Override
  public Instant written(String path) {
    return Instant.ofEpochMilli(disk.resolve(path).toFile().lastModified());
  }

  @Override
  public Optional<?> revision(String path) {
    try {
      return Stamp.of(Files.readAttributes(disk.resolve(path), BasicFileAttributes.class));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  @Override
  public List<String> walk(String path) {
    return checked(() -> disk.walk(path));
  }

  @Override
  public List<String> defining(String dagId) {
    return checked(() -> scan.defining(dagId, list().entries()));
  }

  @Override
  public boolean ignores(String name) {
    return IgnoreRules.NONE.entering(disk.root()).ignores(disk.resolve(name), false);
  }

  private Listing list() throws IOException {
    if (listsOnce && listed != null) {
      return listed;
    }
    Listing now = Objects.requireNonNull(latest.get()).refreshed(disk);
    latest.set(now);
    listed = now;
    return now;
  }

  private <T> T checked(Reading<T> reading) {
    try {
      return reading.get();
    } catch (IOException e) {
      throw disk.failure(e);
    } catch (UncheckedIOException e) {
      throw disk.failure(new IOException(e.getMessage(), e));
    }
  }
}
