package io.autoair.main.deploy.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.TargetPaths;
import io.autoair.operations.Refusal;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * File operations below one folder, by relative path. None follows a link below that folder, each
 * is durable, and what they create can be read by an Airflow that runs as another user.
 */
final class Disk {
  private final Path root;
  private final Runnable afterStep;

  Disk(Path root, Runnable afterStep) {
    this.root = root.toAbsolutePath().normalize();
    this.afterStep = afterStep;
  }

  Path root() {
    return root;
  }

  /** Names are UTF-8 whatever the locale: under {@code LANG=C}, Java takes them only from URIs. */
  Path resolve(String path) {
    if (!path.isEmpty() && !TargetPaths.isSafe(path)) {
      throw new IllegalArgumentException("not a path in the DAGs folder: " + path);
    }
    if (isAscii(path)) {
      return root.resolve(path);
    }
    String encoded = URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    return Path.of(URI.create(root.toUri().toString().replaceFirst("/?$", "/") + encoded));
  }

  String relative(Path file) {
    String path = root.relativize(file).toString();
    return isAscii(path)
        ? path
        : root.toUri().relativize(file.toUri()).getPath().replaceFirst("/$", "");
  }

  boolean exists(String path) {
    return Files.exists(resolve(path), NOFOLLOW_LINKS);
  }

  Optional<Content> read(String path) throws IOException {
    Path file = resolve(path);
    try {
      return Files.isRegularFile(file, NOFOLLOW_LINKS) && nonFolderAbove(path).isEmpty()
          ? Optional.of(new Content(Files.readAllBytes(file)))
          : Optional.empty();
    } catch (NoSuchFileException removedMeanwhile) {
      return Optional.empty();
    }
  }

  /** Everything but folders at or under this path. */
  List<String> walk(String path) throws IOException {
    if (!exists(path)) {
      return List.of();
    }
    try (Stream<Path> entries =
        Files.find(resolve(path), Integer.MAX_VALUE, (entry, kind) -> !kind.isDirectory())) {
      return entries.map(this::relative).sorted().toList();
    }
  }

  /** Whether anything but empty folders stands where this file would go. */
  boolean isBlocked(String path) throws IOException {
    return nonFolderAbove(path).isPresent() || !walk(path).isEmpty();
  }

  /** Fails now where a change to this file would fail later. */
  void requireWritable(String path) throws IOException {
    String folder = parent(path);
    while (!exists(folder)) {
      folder = parent(folder);
    }
    Path place = resolve(folder);
    if (Files.isDirectory(place) && !Files.isWritable(place)) {
      throw new AccessDeniedException(place.toString());
    }
  }

  void createFolders(String path) throws IOException {
    Optional<String> obstacle = nonFolderAbove(path.isEmpty() ? path : path + "/-");
    if (obstacle.isPresent()) {
      throw new FileSystemException(obstacle.get(), null, "is a link or a file, not a folder");
    }
    createFolder(resolve(path));
  }

  void write(String path, Content content) throws IOException {
    Path file = resolve(path);
    try (FileChannel channel = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS)) {
      for (ByteBuffer rest = content.buffer(); rest.hasRemaining(); ) {
        channel.write(rest);
      }
      grant(file, "r--r--r--");
      channel.force(true);
    }
    afterStep.run();
  }

  void move(String from, String to) throws IOException {
    createFolders(parent(to));
    Files.move(resolve(from), resolve(to), ATOMIC_MOVE);
    sync(parent(to));
    afterStep.run();
  }

  void remove(String path) throws IOException {
    Files.delete(resolve(path));
    sync(parent(path));
    afterStep.run();
  }

  void removeTree(String path) throws IOException {
    if (exists(path)) {
      try (Stream<Path> entries = Files.walk(resolve(path))) {
        for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(entry);
          afterStep.run();
        }
      }
    }
  }

  void removeEmptyFoldersAbove(String path) throws IOException {
    for (String folder = parent(path); !folder.isEmpty(); folder = parent(folder)) {
      if (exists(folder)) {
        if (nonFolderAbove(folder + "/-").isPresent()) {
          return;
        }
        try (Stream<Path> entries = Files.list(resolve(folder))) {
          if (entries.findAny().isPresent()) {
            return;
          }
        }
        remove(folder);
      }
    }
  }

  void sync(String folder) throws IOException {
    force(resolve(folder));
  }

  Refusal failure(IOException e) {
    String cause =
        e instanceof AccessDeniedException
            ? e.getMessage() + ": permission denied"
            : Objects.requireNonNullElse(e.getMessage(), e.toString());
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "the DAGs folder " + root + " cannot be used (" + cause + ")",
        "correct that, or set AUTOAIR_DAGS_FOLDER to a folder that AutoAir may write, and call again");
  }

  private Optional<String> nonFolderAbove(String path) {
    for (String folder = parent(path); !folder.isEmpty(); folder = parent(folder)) {
      if (exists(folder) && !Files.isDirectory(resolve(folder), NOFOLLOW_LINKS)) {
        return Optional.of(folder);
      }
    }
    return Optional.empty();
  }

  private void createFolder(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent == null || Files.isDirectory(folder)) {
      return;
    }
    createFolder(parent);
    try {
      Files.createDirectory(folder);
      grant(folder, "r-xr-xr-x");
    } catch (FileAlreadyExistsException e) {
      if (!Files.isDirectory(folder)) {
        throw new FileSystemException(folder.toString(), null, "is not a folder");
      }
    }
    force(parent);
    afterStep.run();
  }

  /** Adds to what the umask gave, and only when needed: some mounts refuse a change of mode. */
  private static void grant(Path path, String mode) throws IOException {
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
    if (permissions.addAll(PosixFilePermissions.fromString(mode))) {
      Files.setPosixFilePermissions(path, permissions);
    }
  }

  private static void force(Path folder) throws IOException {
    try (FileChannel channel = FileChannel.open(folder, READ)) {
      channel.force(true);
    }
  }

  private static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  private static boolean isAscii(String text) {
    return text.chars().allMatch(c -> c < 128 && c != '?');
  }
}
