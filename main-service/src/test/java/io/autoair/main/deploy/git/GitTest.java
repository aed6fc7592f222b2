package io.autoair.main.deploy.git;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.Content;
import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.DeployTarget.Decision;
import io.autoair.main.deploy.FileChange;
import io.autoair.main.deploy.PullRequest;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.runtime.configuration.Configuration;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Makes git targets from settings, with their clones in the test's own folder. */
abstract class GitTest {
  static final Commit COMMIT = new Commit("ada", "Save d", "");

  @TempDir Path root;
  final Map<String, String> settings = new HashMap<>();

  static DeployTarget target(Path root, Map<String, String> settings, Runnable afterStep) {
    Map<String, String> variables = new HashMap<>();
    settings.forEach(
        (key, value) ->
            variables.put("AUTOAIR_DEPLOY__GIT__" + key.toUpperCase(Locale.ROOT), value));
    return new GitBranch(
        new Configuration(variables, root).target().git().orElseThrow(),
        root.resolve("clones"),
        afterStep);
  }

  DeployTarget target() {
    return target(root, settings, () -> {});
  }

  /** The target with one setting changed. */
  DeployTarget target(String key, Object value) {
    Map<String, String> changed = new HashMap<>(settings);
    changed.put(key, value.toString());
    return target(root, changed, () -> {});
  }

  /** Gives each path this text, or removes it for null. */
  static List<FileChange> changes(TargetFiles files, String text, String... paths) {
    return Stream.of(paths)
        .map(
            path ->
                new FileChange(
                    path, files.read(path).orElse(null), text == null ? null : Content.of(text)))
        .toList();
  }

  static void put(DeployTarget target, String text, String... paths) {
    target.write("d", COMMIT, files -> new Decision<>("", changes(files, text, paths)));
  }

  /** Returns the pull request's address. */
  static String propose(DeployTarget target, Commit commit, PullRequest request, String text) {
    return target
        .write("d", commit, files -> new Decision<>("", changes(files, text, "d.py"), request))
        .prUrl();
  }

  static String propose(DeployTarget target, String text) {
    return propose(target, COMMIT, PullRequest.PLAIN, text);
  }
}
