package io.autoair.ai.knowledge;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The manual and the guides, which the build copies from {@code docs} into the jar. */
final class BundledArticles {
  private static final String SUFFIX = ".md";
  private static final String ONE_PAGE = "documents/dagspec.md";

  /** By name. */
  static final SortedMap<String, Article> ALL = new TreeMap<>();

  /** The names of those that are about Airflow, and not about AutoAir. */
  static final Set<String> GUIDES = new HashSet<>();

  static {
    // A class loader finds a file, but cannot list the folder around it.
    URL page = Objects.requireNonNull(BundledArticles.class.getResource(ONE_PAGE), ONE_PAGE);
    try {
      if (page.openConnection() instanceof JarURLConnection inJar) {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(inJar.getJarFileURL().toURI()))) {
          readAround(jar.getPath(inJar.getEntryName()));
        }
      } else {
        readAround(Path.of(page.toURI()));
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("the bundled documents cannot be read", e);
    }
  }

  private BundledArticles() {}

  private static void readAround(Path page) throws IOException {
    try (Stream<Path> files = Files.walk(Objects.requireNonNull(page.getParent()))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String fileName = file.getFileName().toString();
        String name = fileName.substring(0, fileName.length() - SUFFIX.length());
        ALL.put(name, Article.of(name, Files.readString(file)));
        if (file.endsWith("guides/" + fileName)) {
          GUIDES.add(name);
        }
      }
    }
  }
}
