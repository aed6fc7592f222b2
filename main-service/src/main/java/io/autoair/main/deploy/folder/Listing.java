package io.autoair.main.deploy.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The entries of the top folder at one moment. Every write changes that folder, so a new listing
 * takes from the last one all that it can.
 */
record Listing(Optional<Stamp> stamp, List<Path> entries, NavigableSet<String> names) {
  static final Listing EMPTY =
      new Listing(Optional.empty(), List.of(), Collections.emptyNavigableSet());

  /** The folder as it is now. */
  Listing refreshed(Disk disk) throws IOException {
    try {
      Optional<Stamp> now = Stamp.of(Files.readAttributes(disk.root(), BasicFileAttributes.class));
      if (now.isPresent() && now.equals(stamp)) {
        return this;
      }
      List<Path> found;
      try (Stream<Path> listed = Files.list(disk.root())) {
        found = listed.toList();
      }
      return found.equals(entries) ? new Listing(now, entries, names) : changed(now, found, disk);
    } catch (NoSuchFileException notCreatedYet) {
      return EMPTY;
    }
  }

  private Listing changed(Optional<Stamp> now, List<Path> found, Disk disk) {
    Set<Path> gone = new HashSet<>(entries);
    List<Path> added = found.stream().filter(entry -> !gone.remove(entry)).toList();
    TreeSet<String> next = new TreeSet<>(names);
    gone.forEach(entry -> next.remove(disk.relative(entry)));
    added.forEach(entry -> next.add(disk.relative(entry)));
    return new Listing(now, found, Collections.unmodifiableNavigableSet(next));
  }
}
