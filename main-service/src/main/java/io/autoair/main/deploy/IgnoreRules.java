package io.autoair.main.deploy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.ignore.FastIgnoreRule;

/** The {@code .airflowignore} lines in force in one folder, in Airflow's default glob syntax. */
public record IgnoreRules(List<Line> lines) {
  public static final String FILE = ".airflowignore";
  public static final IgnoreRules NONE = new IgnoreRules(List.of());

  public record Line(Path folder, FastIgnoreRule rule) {}

  /** Inside this folder on disk. */
  public IgnoreRules entering(Path folder) {
    Path file = folder.resolve(FILE);
    try {
      return Files.isRegularFile(file) ? with(folder, new Content(Files.readAllBytes(file))) : this;
    } catch (IOException unreadable) {
      return this;
    }
  }

  /** Inside a folder that has this {@link #FILE}. */
  public IgnoreRules with(Path folder, Content file) {
    List<Line> all = new ArrayList<>(lines);
    // Unlike git, Airflow takes a # anywhere for the start of a comment.
    file.text()
        .lines()
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(line -> !line.isEmpty())
        .forEach(line -> all.add(new Line(folder, new FastIgnoreRule(line))));
    return new IgnoreRules(all);
  }

  public boolean ignores(Path entry, boolean isFolder) {
    boolean ignored = false;
    for (Line line : lines) {
      if (line.rule().isMatch(line.folder().relativize(entry).toString(), isFolder, true)) {
        ignored = line.rule().getResult();
      }
    }
    return ignored;
  }
}
