package io.autoair.main.cli;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the JSON and YAML files under a folder, leaving out hidden folders such as .git. */
final class SpecFolder extends SimpleFileVisitor<Path> {
  private static final Pattern SUFFIX = Pattern.compile("(?i)\\.(json|ya?ml)$");

  private final Path top;
  private final List<Path> found = new ArrayList<>();

  private SpecFolder(Path top) {
    this.top = top;
  }

  /** Their paths from {@code folder}, sorted. */
  static List<Path> candidates(Path folder) throws IOException {
    SpecFolder walk = new SpecFolder(folder.toRealPath());
    Files.walkFileTree(walk.top, walk);
    return walk.found.stream().sorted().toList();
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
      throws IOException {
    return !folder.equals(top) && Files.isHidden(folder)
        ? FileVisitResult.SKIP_SUBTREE
        : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    if (SUFFIX.matcher(file.toString()).find() && Files.isRegularFile(file)) {
      found.add(top.relativize(file));
    }
    return FileVisitResult.CONTINUE;
  }
}
