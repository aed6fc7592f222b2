package io.autoair.runtime.configuration;

import static io.autoair.runtime.configuration.Setting.Type.PATH;
import static io.autoair.runtime.configuration.Setting.Type.TEXT;

import io.autoair.operations.dispatch.Choices;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A git target.
 *
 * @param section where these keys lie, such as {@code deploy.git}, for messages
 * @param path the DAGs' folder in the repository, with no slash at either end; empty for its top
 */
public record GitSettings(
    String section,
    String url,
    String branch,
    String path,
    Mode mode,
    @Nullable Forge forge,
    @Nullable String apiUrl,
    @Nullable String token,
    @Nullable Path sshKey,
    @Nullable Path knownHosts) {
  static final String SECTION = "deploy.git";

  public enum Mode {
    PUSH,
    PR
  }

  public enum Forge {
    GITHUB,
    GITLAB,
    GITEA
  }

  /** The keys of a git target in this section. */
  static List<Setting> keys(String section) {
    return List.of(
        new Setting(
            section + ".url",
            TEXT,
            "none: deploy to `dags_folder`",
            "The [repository](git.md) that saves go to, over HTTPS or SSH."),
        new Setting(section + ".branch", TEXT, "`main`", "The branch that Airflow runs."),
        new Setting(section + ".path", TEXT, "its top", "The DAGs' folder in the repository."),
        new Setting(
            section + ".mode",
            TEXT,
            "`push`",
            "`push` commits to the branch; `pr` opens a pull request."),
        new Setting(
            section + ".forge", TEXT, "none: no pull requests", "`github`, `gitlab` or `gitea`."),
        new Setting(
            section + ".api_url",
            Setting.Type.URL,
            "the forge's usual one on the repository's host",
            "The root of the forge's REST API."),
        new Setting(section + ".token", TEXT, "none", "For git over HTTPS, and the forge's API."),
        new Setting(section + ".ssh_key", PATH, "the keys in `~/.ssh`", "A private key for SSH."),
        new Setting(
            section + ".known_hosts",
            PATH,
            "`~/.ssh/known_hosts`",
            "The SSH host keys to trust. Any other is refused."));
  }

  /** Empty when the section has no {@code url}. */
  static Optional<GitSettings> read(
      String section, Map<String, String> values, Function<String, Path> resolve) {
    Function<String, Optional<String>> text =
        key -> Optional.ofNullable(values.get(section + "." + key));
    Optional<Mode> mode =
        text.apply("mode").map(name -> choice(section + ".mode", name, Mode.values()));
    Optional<Forge> forge =
        text.apply("forge").map(name -> choice(section + ".forge", name, Forge.values()));
    Optional<String> url = text.apply("url");
    if (url.isEmpty()) {
      // Otherwise saves that were meant for review would go live in the folder.
      require(
          mode.isEmpty() && forge.isEmpty(),
          section + ".url is not set, though its mode or forge is; set it, or remove those");
      return Optional.empty();
    }
    // No message repeats the address: it may have a password.
    require(
        url.get()
            .matches(
                "https?://[^@?#\\s/]+/[^?#\\s]+|ssh://([^:@/\\s]+@)?[^@/\\s]+/\\S+"
                    + "|[^:@/\\s]+@[^:@/\\s]+:\\S+|file:///.+"),
        section
            + ".url must be like https://HOST/TEAM/dags.git or git@HOST:TEAM/dags.git, with no"
            + " password or token in it; put that in "
            + section
            + ".token");
    String path = text.apply("path").orElse("").replaceAll("^(\\.?/)+|/+$|^\\.$", "");
    require(
        path.isEmpty()
            || Stream.of(path.split("/", -1))
                .noneMatch(name -> name.matches("(?i)\\.{0,2}|\\.git")),
        section + ".path must be a folder inside the repository, such as dags");
    require(
        !mode.equals(Optional.of(Mode.PR)) || forge.isPresent(),
        section + ".mode is pr; set " + section + ".forge to github, gitlab or gitea");
    Optional<String> token = text.apply("token");
    require(
        forge.isEmpty() || token.isPresent(),
        section + ".forge is set; set " + section + ".token to one that may open pull requests");
    require(
        forge.isEmpty() || !url.get().startsWith("file:") || text.apply("api_url").isPresent(),
        section + ".url names no host; set " + section + ".api_url");
    String branch = text.apply("branch").orElse("main").replaceFirst("^refs/heads/", "");
    require(
        token.orElse("").matches("[!-~]*"),
        section + ".token has a space or a character that no token has; paste it again");
    return Optional.of(
        new GitSettings(
            section,
            url.get(),
            branch,
            path,
            mode.orElse(Mode.PUSH),
            forge.orElse(null),
            text.apply("api_url").orElse(null),
            token.orElse(null),
            text.apply("ssh_key").map(resolve).orElse(null),
            text.apply("known_hosts").map(resolve).orElse(null)));
  }

  /** The user name that goes with the token over HTTPS. */
  public String tokenUser() {
    return forge == Forge.GITLAB ? "oauth2" : "x-access-token";
  }

  /** Without the token. */
  @Override
  public String toString() {
    return url + " " + branch;
  }

  private static <E extends Enum<E>> E choice(String key, String name, E[] choices) {
    List<String> names =
        Stream.of(choices).map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList();
    int index = names.indexOf(name.toLowerCase(Locale.ROOT));
    require(index >= 0, key + " is " + Choices.quote(name) + "; " + Choices.advice(name, names));
    return choices[index];
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new ConfigurationException(message);
    }
  }
}
