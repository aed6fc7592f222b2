package io.autoair.main.deploy.git;

import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/**
 * Hides the machine's git configuration, which could send a push elsewhere or turn off TLS checks.
 */
final class NoGitConfig extends SystemReader.Delegate {
  private NoGitConfig() {
    super(SystemReader.getInstance());
  }

  static synchronized void install() {
    if (!(SystemReader.getInstance() instanceof NoGitConfig)) {
      SystemReader.setInstance(new NoGitConfig());
    }
  }

  @Override
  public FileBasedConfig openUserConfig(Config parent, FS fs) {
    return new Empty(fs);
  }

  @Override
  public FileBasedConfig openSystemConfig(Config parent, FS fs) {
    return new Empty(fs);
  }

  @Override
  public FileBasedConfig openJGitConfig(Config parent, FS fs) {
    return new Empty(fs);
  }

  private static final class Empty extends FileBasedConfig {
    Empty(FS fs) {
      super(null, null, fs);
    }

    /** Without this safe bound, JGit spends seconds on measuring the file system's clock. */
    @Override
    public @Nullable String getString(String section, String subsection, String name) {
      return name.equals("timestampResolution") ? "2 seconds" : null;
    }

    @Override
    public void load() {}

    @Override
    public void save() {}

    @Override
    public boolean isOutdated() {
      return false;
    }
  }
}
