package io.autoair.ai.research;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds an interpreter's packages by the layout around it, since starting it runs .pth files. */
final class SitePackages {
  private static final List<String> LIBRARIES = List.of("local/lib", "lib", "lib64");
  private static final List<String> FOLDERS = List.of("site-packages", "dist-packages");
  private static final Pattern SEES_BASE =
      Pattern.compile("(?im)^include-system-site-packages\\s*=\\s*true");
  private static final Pattern BASE = Pattern.compile("(?m)^home\\s*=\\s*(.*\\S)");

  private SitePackages() {}

  static List<Path> of(Path python) throws IOException {
    Path program = python.toRealPath();
    String version = program.getFileName().toString();
    Path marker = python.resolveSibling("../pyvenv.cfg");
    if (!Files.isRegularFile(marker)) {
      return under(program.resolveSibling(".."), version);
    }
    List<Path> found = under(python.resolveSibling(".."), version);
    String settings = Files.readString(marker);
    Matcher base = BASE.matcher(settings);
    if (SEES_BASE.matcher(settings).find() && base.find()) {
      found.addAll(under(Path.of(base.group(1), ".."), version));
    }
    return found;
  }

  /** A system's prefix can hold several Pythons, which a name such as python3.12 tells apart. */
  private static List<Path> under(Path prefix, String program) throws IOException {
    String versions = program.matches("python3\\.\\d+") ? "{" + program + ",python3}" : "python3*";
    List<Path> found = new ArrayList<>();
    for (Path library : LIBRARIES.stream().map(prefix::resolve).toList()) {
      if (Files.isDirectory(library)) {
        Set<Path> sorted = new TreeSet<>();
        try (DirectoryStream<Path> pythons = Files.newDirectoryStream(library, versions)) {
          pythons.forEach(python -> FOLDERS.forEach(name -> sorted.add(python.resolve(name))));
        }
        sorted.stream().filter(Files::isDirectory).forEach(found::add);
      }
    }
    return found;
  }
}
