package io.autoair.main.deploy;

import io.autoair.main.deploy.folder.DagsFolder;
import io.autoair.main.deploy.git.GitBranch;
import io.autoair.runtime.configuration.TargetSettings;
import java.nio.file.Path;

/** Makes a target from its settings. */
public final class DeployTargets {
  private DeployTargets() {}

  /** Contacts no server. A git target keeps its clone under {@code home}. */
  public static DeployTarget of(TargetSettings settings, Path home) {
    if (settings.git().isPresent()) {
      return new GitBranch(settings.git().get(), home.resolve("git"));
    }
    DagsFolder folder = new DagsFolder(settings.folder());
    folder.recover();
    return folder;
  }
}
