package io.autoair.main.deploy.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.main.deploy.Content;
import io.autoair.testing.Command;
import io.autoair.testing.LocalGitea;
import io.autoair.testing.PlainGit;
import io.autoair.testing.SshKeys;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GiteaTest extends PullRequestContract {
  private LocalGitea gitea;
  private String repository;

  @BeforeEach
  void createRepository() {
    gitea = LocalGitea.shared();
    repository = gitea.newRepository();
    remote = new PlainGit(gitea.folderOf(repository));
    settings.putAll(
        Map.of(
            "url",
            gitea.url(repository),
            "forge",
            "gitea",
            "api_url",
            gitea.apiUrl(),
            "token",
            gitea.token()));
  }

  @Override
  List<Open> open() {
    return gitea
        .call("GET", "/repos/" + repository + "/pulls?state=open", null)
        .valueStream()
        .map(
            pull ->
                new Open(
                    pull.path("html_url").asText(),
                    pull.at("/head/ref").asText(),
                    pull.path("title").asText(),
                    pull.path("body").asText()))
        .toList();
  }

  @Override
  void merge(Open request) {
    gitea.merge(request.url());
  }

  @Test
  void whatTheGitServerRefusesIsExplained() throws IOException {
    put(target(), "1", "d.py");
    gitea.protectMain(repository);

    assertThatThrownBy(() -> put(target(), "2", "d.py"))
        .hasMessageContainingAll("protects the branch 'main'", "set deploy.git.mode to pr");
    assertThatThrownBy(() -> target("url", gitea.url("platform/missing")).files())
        .hasMessageContainingAll("is no repository", "deploy.git.url");
    String down = "http://127.0.0.1:" + LocalGitea.freePort() + "/platform/dags.git";
    assertThatThrownBy(() -> put(target("url", down), "2", "d.py"))
        .hasMessageContainingAll(down + " cannot be reached", "call again");
    assertThat(remote.run("show", "main:d.py")).isEqualTo("1");
    assertThat(Command.of("grep", "-r", gitea.token(), root).run().exitCode()).isEqualTo(1);
  }

  @Test
  void httpsNeedsATrustedCertificate() throws Exception {
    SSLSocketFactory usual = HttpsURLConnection.getDefaultSSLSocketFactory();
    try (TlsFront front = new TlsFront(root, URI.create(gitea.apiUrl()).getPort())) {
      settings.put("url", "https://127.0.0.1:" + front.port() + "/" + repository + ".git");
      assertThatThrownBy(() -> put(target(), "1", "d.py")).hasMessageContaining("trust store");

      HttpsURLConnection.setDefaultSSLSocketFactory(front.trusting());
      put(target(), "2", "d.py");
    } finally {
      HttpsURLConnection.setDefaultSSLSocketFactory(usual);
    }
    assertThat(remote.run("show", "main:d.py")).isEqualTo("2");
  }

  @Test
  void sshNeedsAKnownHostAndAnAcceptedKey() throws IOException {
    Path key = root.resolve("key");
    gitea.call("POST", "/user/keys", Map.of("title", repository, "key", SshKeys.create(key)));
    String otherKey = SshKeys.create(root.resolve("other"));
    Path known = Files.writeString(root.resolve("known_hosts"), gitea.knownHost(null));
    settings.putAll(
        Map.of("url", gitea.sshUrl(repository), "ssh_key", "key", "known_hosts", known.toString()));

    put(target(), "1", "d.py");
    assertThat(target().files().read("d.py")).contains(Content.of("1"));
    assertThat(propose(target(), "2")).isEqualTo(open().get(0).url());

    assertThatThrownBy(() -> put(target("ssh_key", "other"), "3", "d.py"))
        .hasMessageContainingAll("did not accept the SSH key", "deploy.git.ssh_key");
    for (String hosts : List.of("", gitea.knownHost(otherKey))) {
      Files.writeString(known, hosts);
      assertThatThrownBy(() -> put(target(), "3", "d.py"))
          .hasMessageContainingAll("SSH host key", "deploy.git.known_hosts");
      assertThat(Files.readString(known)).isEqualTo(hosts);
    }
    assertThat(remote.run("show", "main:d.py")).isEqualTo("1");
  }
}
