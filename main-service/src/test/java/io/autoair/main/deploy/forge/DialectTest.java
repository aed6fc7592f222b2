package io.autoair.main.deploy.forge;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.runtime.configuration.GitSettings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectTest {
  @ParameterizedTest
  @CsvSource({
    "GITHUB, git@github.com:a/b.git,, https://api.github.com/repos/a/b/pulls",
    "GITHUB, https://hub.example/a/b/,, https://hub.example/api/v3/repos/a/b/pulls",
    "GITEA, http://tea.example:3000/git/a/b.git,, http://tea.example:3000/git/api/v1/repos/a/b/pulls",
    "GITLAB, ssh://git@lab.example:2222/a/b/c.git,, https://lab.example/api/v4/projects/a%2Fb%2Fc/merge_requests",
    "GITLAB, https://x.example/lab/a/b, https://x.example/lab/api/v4/, https://x.example/lab/api/v4/projects/a%2Fb/merge_requests"
  })
  void findsTheApiFromTheRepository(
      GitSettings.Forge forge, String url, String api, String expected) {
    GitSettings settings =
        new GitSettings(
            "deploy.git", url, "main", "", GitSettings.Mode.PR, forge, api, "t", null, null);

    assertThat(Dialect.of(settings).requests()).isEqualTo(expected);
  }
}
