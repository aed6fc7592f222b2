package io.autoair.main.deploy.git;

import io.autoair.runtime.configuration.GitSettings;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.transport.SshSessionFactory;
import org.eclipse.jgit.transport.sshd.JGitKeyCache;
import org.eclipse.jgit.transport.sshd.SshdSessionFactoryBuilder;

/** SSH with a key. Nobody is there to ask, so a host that is not known is refused. */
final class Ssh {
  private Ssh() {}

  static SshSessionFactory sessions(GitSettings settings) {
    File home = new File(System.getProperty("user.home"));
    SshdSessionFactoryBuilder builder =
        new SshdSessionFactoryBuilder()
            .setHomeDirectory(home)
            .setSshDirectory(new File(home, ".ssh"))
            .setPreferredAuthentications("publickey")
            // ~/.ssh/config could turn the check of the host off.
            .setConfigStoreFactory((folder, file, user) -> null);
    Path key = settings.sshKey();
    if (key != null) {
      builder.setDefaultIdentities(folder -> List.of(key));
    }
    Path knownHosts = settings.knownHosts();
    if (knownHosts != null) {
      builder.setDefaultKnownHostsFiles(folder -> List.of(knownHosts));
    }
    return builder.build(new JGitKeyCache());
  }
}
