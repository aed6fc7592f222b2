package io.autoair.testing;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Git's own program in one folder, without the user's configuration. */
public record PlainGit(Path folder) {
  /** A new bare repository, whose branch {@code main} has no commit yet. */
  public static PlainGit bare(Path folder) {
    new PlainGit(folder.resolve("..").normalize()).run("init", "--bare", "-b", "main", folder);
    PlainGit git = new PlainGit(folder);
    // A clean-up in the background would outlive its test.
    git.run("config", "receive.autogc", "false");
    return git;
  }

  /** Clones {@code url} into {@code folder}, which may not exist. */
  public static PlainGit cloneOf(Object url, Path folder) {
    new PlainGit(folder.resolve("..").normalize()).run("clone", url, folder);
    return new PlainGit(folder);
  }

  public String url() {
    return "file://" + folder;
  }

  /** What the command printed, without the last line break. */
  public String run(Object... arguments) {
    return Command.of(
            Stream.concat(Stream.of(RealParts.program("git")), Stream.of(arguments)).toArray())
        .in(folder)
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env("GIT_AUTHOR_NAME", "outsider")
        .env("GIT_COMMITTER_NAME", "outsider")
        .env("EMAIL", "outsider@example.com")
        .run()
        .successfulOutput()
        .stripTrailing();
  }

  /** Commits whatever has changed, and pushes it to {@code main}. */
  public void publish() {
    run("add", "--all");
    run("commit", "--message", "Edit by hand");
    run("push", "origin", "HEAD:main");
  }
}
