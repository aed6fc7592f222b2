package io.autoair.main.deploy.git;

import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.runtime.configuration.GitSettings;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A branch that Airflow runs. It loads no git code and contacts nobody until it is first used. */
public final class GitBranch implements DeployTarget {
  private record Opened(LiveHead head, Pushes pushes) {}

  private final GitSettings settings;
  private final Path clones;
  private final Runnable afterStep;
  private @Nullable Opened opened;

  public GitBranch(GitSettings settings, Path clones) {
    this(settings, clones, () -> {});
  }

  /** {@code afterStep} runs after each step of a write, so that a test can crash or race there. */
  GitBranch(GitSettings settings, Path clones, Runnable afterStep) {
    this.settings = settings;
    this.clones = clones;
    this.afterStep = afterStep;
  }

  @Override
  public boolean requiresPullRequests() {
    return settings.mode() == GitSettings.Mode.PR;
  }

  @Override
  public boolean opensPullRequests() {
    return settings.forge() != null;
  }

  @Override
  public TargetFiles files() {
    return opened().head().recent();
  }

  @Override
  public <T> T read(String dagId, Function<TargetFiles, T> reader) {
    return reader.apply(files());
  }

  @Override
  public <T> Written<T> write(
      String dagId, Commit commit, Function<TargetFiles, Decision<T>> writer) {
    return opened().pushes().write(dagId, commit, writer);
  }

  private synchronized Opened opened() {
    if (opened == null) {
      Clone clone = Clone.in(clones, settings);
      Remote remote = new Remote(settings, clone);
      LiveHead head = new LiveHead(settings, clone, remote);
      opened = new Opened(head, new Pushes(settings, clone, remote, head, afterStep));
    }
    return opened;
  }
}
