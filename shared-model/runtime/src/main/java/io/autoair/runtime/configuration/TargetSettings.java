package io.autoair.runtime.configuration;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Where DAGs go live: a git branch when there is one, else the folder. */
public record TargetSettings(Path folder, Optional<GitSettings> git) {
  /** Whether files written to one lie in the other, since Airflow searches subfolders too. */
  boolean overlaps(TargetSettings other) {
    return branch().equals(other.branch())
        && (place().startsWith(other.place()) || other.place().startsWith(place()));
  }

  /** The same for every usual spelling of a repository's address, over HTTPS or SSH. */
  private Optional<List<String>> branch() {
    return git.map(
        settings ->
            List.of(
                settings
                    .url()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("^(\\w+://)?([^@/]+@)?|(\\.git)?/*$", "")
                    .replaceFirst(":(\\d+/|/)?", "/"),
                settings.branch()));
  }

  private Path place() {
    try {
      return git.isPresent()
          ? Path.of("/", git.get().path())
          : folder.toFile().getCanonicalFile().toPath();
    } catch (IOException reportedOnFirstUse) {
      return folder;
    }
  }
}
