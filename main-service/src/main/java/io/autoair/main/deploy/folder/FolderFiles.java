package io.autoair.main.deploy.folder;

import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.IgnoreRules;
import io.autoair.main.deploy.TargetFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reading side of the DAGs folder. */
final class FolderFiles implements TargetFiles {
  private interface Reading<T> {
    T get() throws IOException;
  }

  private record Listing(Optional<Stamp> stamp, NavigableSet<String> names) {}

  private final Disk disk;
  private final DagIdScan scan;
  private volatile Listing listing = new Listing(Optional.empty(), new TreeSet<>());

  FolderFiles(Disk disk) {
    this.disk = disk;
    this.scan = new DagIdScan(disk);
  }

  @Override
  public NavigableSet<String> names() {
    return checked(this::list);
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
    return checked(() -> scan.defining(dagId));
  }

  @Override
  public boolean ignores(String name) {
    return IgnoreRules.NONE.entering(disk.root()).ignores(disk.resolve(name), false);
  }

  private NavigableSet<String> list() throws IOException {
    try {
      Optional<Stamp> stamp =
          Stamp.of(Files.readAttributes(disk.root(), BasicFileAttributes.class));
      Listing known = listing;
      if (stamp.isEmpty() || !stamp.equals(known.stamp())) {
        try (Stream<Path> entries = Files.list(disk.root())) {
          TreeSet<String> names =
              entries.map(disk::relative).collect(Collectors.toCollection(TreeSet::new));
          known = new Listing(stamp, Collections.unmodifiableNavigableSet(names));
          listing = known;
        }
      }
      return known.names();
    } catch (NoSuchFileException notCreatedYet) {
      return Collections.emptyNavigableSet();
    }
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
