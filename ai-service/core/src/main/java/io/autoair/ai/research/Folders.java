package io.autoair.ai.research;

import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The folders that the configuration opens to research. */
final class Folders {
  private Folders() {}

  /** Looked up on each call, since an environment can be mounted or replaced while we run. */
  static List<Folder> of(Configuration configuration) {
    List<Path> paths = configuration.researchPaths();
    Set<Path> roots = new LinkedHashSet<>();
    for (Path path : paths.isEmpty() ? packages(configuration) : paths) {
      if (!Files.isDirectory(path)) {
        throw unreadable(path);
      }
      try {
        roots.add(path.toRealPath());
      } catch (IOException e) {
        throw unreadable(path);
      }
    }
    List<Folder> folders = new ArrayList<>();
    for (Path root : roots) {
      folders.add(new Folder(root, folders.isEmpty() ? "" : "@" + (folders.size() + 1) + "/"));
    }
    return folders;
  }

  static Refusal unreadable(Path path) {
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "ai.research.paths",
        path + " is not a folder that AutoAir can read",
        "correct the path, or mount it where the AI service runs");
  }

  private static List<Path> packages(Configuration configuration) {
    Path python =
        configuration
            .airflowPython()
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Kind.UNAVAILABLE,
                        "research has nothing to read",
                        "set AUTOAIR_AIRFLOW_PYTHON to your Airflow's Python, or list folders in"
                            + " ai.research.paths"));
    List<Path> found;
    try {
      found = SitePackages.of(python);
    } catch (IOException e) {
      found = List.of();
    }
    if (found.isEmpty()) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "AUTOAIR_AIRFLOW_PYTHON",
          "no site-packages lies beside " + python,
          "name the environment's own bin/python, or list its packages in ai.research.paths");
    }
    return found;
  }
}
