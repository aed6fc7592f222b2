package io.autoair.main.deploy.folder;

import static java.nio.file.FileVisitResult.CONTINUE;
import static java.nio.file.FileVisitResult.SKIP_SUBTREE;

import io.autoair.dagspec.python.DagIds;
import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.IgnoreRules;
import io.autoair.main.deploy.TargetPaths;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that define a DAG id, without running any. It walks the folder as Airflow does,
 * through links and past what is ignored, and parses a file again only when it has changed.
 */
final class DagIdScan {
  /** Twice the largest spec. A Python file past this is data, not a DAG. */
  private static final long MAX_FILE_BYTES = 32L << 20;

  private record Known(Optional<Stamp> stamp, Set<String> dagIds) {}

  private final Disk disk;
  private volatile Map<Path, Known> known = Map.of();

  DagIdScan(Disk disk) {
    this.disk = disk;
  }

  List<String> defining(String dagId) throws IOException {
    Walk walk = new Walk();
    Files.walkFileTree(disk.root(), Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
    known = walk.found;
    List<String> paths = new ArrayList<>();
    walk.found.forEach(
        (file, entry) -> {
          if (entry.dagIds().contains(dagId)) {
            paths.add(disk.relative(file));
          }
        });
    return paths.stream().sorted().toList();
  }

  private Known scan(Path file, BasicFileAttributes attributes) {
    Optional<Stamp> stamp = Stamp.of(attributes);
    Known before = known.get(file);
    if (before != null && stamp.isPresent() && stamp.equals(before.stamp())) {
      return before;
    }
    try {
      String source = new Content(Files.readAllBytes(file)).text();
      return new Known(stamp, Set.copyOf(DagIds.definedIn(source)));
    } catch (IOException unreadable) {
      return new Known(Optional.empty(), Set.of());
    }
  }

  private final class Walk extends SimpleFileVisitor<Path> {
    final Map<Path, Known> found = new HashMap<>();
    private final Deque<IgnoreRules> rules = new ArrayDeque<>(List.of(IgnoreRules.NONE));

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      // Neither holds Python, and both grow with the number of DAGs.
      if (folder.endsWith(".git")
          || folder.endsWith(TargetPaths.OWN_FOLDER)
          || rules.element().ignores(folder, true)) {
        return SKIP_SUBTREE;
      }
      rules.push(rules.element().entering(folder));
      return CONTINUE;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException problem) {
      rules.pop();
      return CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (attributes.isRegularFile()
          && file.toString().endsWith(".py")
          && attributes.size() <= MAX_FILE_BYTES
          && !rules.element().ignores(file, false)) {
        found.put(file, scan(file, attributes));
      }
      return CONTINUE;
    }

    /** A loop of links, or an entry that is unreadable or has just gone, defines nothing. */
    @Override
    public FileVisitResult visitFileFailed(Path file, IOException problem) {
      return CONTINUE;
    }
  }
}
