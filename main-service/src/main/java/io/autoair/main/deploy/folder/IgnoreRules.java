package io.autoair.main.deploy.folder;

import io.autoair.main.deploy.Content;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.ignore.FastIgnoreRule;

/** The {@code .airflowignore} lines in force in one folder, in Airflow's default glob syntax. */
record IgnoreRules(List<Line> lines) {
  static final IgnoreRules NONE = new IgnoreRules(List.of());

  record Line(Path folder, FastIgnoreRule rule) {}

  IgnoreRules entering(Path folder) {
    Path file = folder.resolve(".airflowignore");
    if (!Files.isRegularFile(file)) {
      return this;
    }
    List<Line> all = new ArrayList<>(lines);
    try {
      // Unlike git, Airflow takes a # anywhere for the start of a comment.
      new Content(Files.readAllBytes(file))
          .text()
          .lines()
          .map(line -> line.replaceFirst("#.*", "").strip())
          .filter(line -> !line.isEmpty())
          .forEach(line -> all.add(new Line(folder, new FastIgnoreRule(line))));
    } catch (IOException unreadable) {
      return this;
    }
    return new IgnoreRules(all);
  }

  boolean ignores(Path entry, boolean isFolder) {
    boolean ignored = false;
    for (Line line : lines) {
      if (line.rule().isMatch(line.folder().relativize(entry).toString(), isFolder, true)) {
        ignored = line.rule().getResult();
      }
    }
    return ignored;
  }
}
