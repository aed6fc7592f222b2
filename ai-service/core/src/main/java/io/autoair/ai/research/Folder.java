package io.autoair.ai.research;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One folder that research reads. No file is read but through {@link #read}.
 *
 * @param root a real path
 * @param label starts the paths that callers see, which keeps those of two folders apart
 */
record Folder(Path root, String label) {
  private static final Set<String> UNSEARCHED =
      Set.of("__pycache__", "node_modules", "_vendor", "tests");

  /** Empty for a file that is absent or may not be shown: a caller cannot tell which. */
  Optional<String> read(String path) {
    try {
      Path file = root.resolve(path).toRealPath();
      if (!Showable.byName(path)
          || !file.startsWith(root)
          || !Showable.byName(root.relativize(file).toString())
          || !Files.isRegularFile(file)) {
        return Optional.empty();
      }
      try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
        return Showable.shown(in.readNBytes(Showable.LARGEST_FILE + 1));
      }
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The names at the top, sorted. */
  List<String> entries() {
    try (Stream<Path> entries = Files.list(root)) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    } catch (IOException e) {
      throw Folders.unreadable(root);
    }
  }

  /** The files to search, each with a stamp that changes when it does. Links are not followed. */
  SortedMap<String, String> stamps() throws IOException {
    SortedMap<String, String> stamps = new TreeMap<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = String.valueOf(folder.getFileName());
            return !folder.equals(root) && (name.startsWith(".") || UNSEARCHED.contains(name))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String path = root.relativize(file).toString();
            boolean bookkeeping =
                path.contains("-info/") && !path.endsWith("METADATA") && !path.endsWith("PKG-INFO");
            if (attributes.isRegularFile() && !bookkeeping && Showable.byName(path)) {
              stamps.put(path, attributes.lastModifiedTime().toMillis() + " " + attributes.size());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
    return stamps;
  }
}
