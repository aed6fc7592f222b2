package io.autoair.runtime.configuration;

import static io.autoair.runtime.configuration.Setting.Type.BOOLEAN;

import io.autoair.operations.dispatch.Choices;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where writes go, and what they must pass on the way.
 *
 * @param environments by name, the default one first
 */
public record Governance(
    Map<String, Environment> environments, boolean forcePullRequests, Duration auditRetention) {
  /** The environment of a call that names none. */
  public static final String DEFAULT = "default";

  static final String SECTION = "deploy.environments";

  private static final Setting REQUIRE_APPROVAL =
      new Setting(
          "iam.require_approval",
          BOOLEAN,
          "`false`",
          "A write over HTTP goes live only with another user's [approval](governance.md#approvals).");
  private static final Setting FORCE_PR =
      new Setting(
          "iam.force_pr_without_direct_push",
          BOOLEAN,
          "`false`",
          "On a git target, a caller over HTTP without `deploy:direct_push` opens a pull request.");
  private static final Setting RETENTION =
      new Setting(
          "audit.retention_days",
          Setting.Type.NUMBER,
          "`90`",
          "How long an entry stays in the [audit log](governance.md#audit); at least 1.");

  static final List<Setting> SETTINGS =
      Stream.concat(
              Stream.of(REQUIRE_APPROVAL, FORCE_PR, RETENTION), keys("NAME").stream().limit(2))
          .toList();

  /** A target, and its approval rule. */
  public record Environment(TargetSettings target, boolean requireApproval) {}

  /** With this folder as the only target, and no rule. */
  public static Governance ofFolder(Path folder) {
    Environment only = new Environment(new TargetSettings(folder, Optional.empty()), false);
    return new Governance(Map.of(DEFAULT, only), false, Duration.ZERO);
  }

  /** The keys of the environment that this key lies in; none for any other key. */
  static List<Setting> keysAround(String key) {
    if (!key.startsWith(SECTION + ".")) {
      return List.of();
    }
    String name = nameIn(key);
    if (!name.matches("[a-z0-9]+([_-][a-z0-9]+)*") || name.equals(DEFAULT)) {
      throw new ConfigurationException(
          "%s: %s cannot name an environment; use small letters, digits, - and _, and not '%s'"
              .formatted(SECTION, Choices.quote(name), DEFAULT));
    }
    return keys(name);
  }

  static Governance read(
      TargetSettings usual, Map<String, String> values, Function<String, Path> resolve) {
    String approval = values.getOrDefault(REQUIRE_APPROVAL.key(), "false");
    Map<String, Environment> all = new LinkedHashMap<>();
    all.put(DEFAULT, new Environment(usual, Boolean.parseBoolean(approval)));
    for (String key : new TreeSet<>(values.keySet())) {
      if (key.startsWith(SECTION + ".")) {
        all.computeIfAbsent(nameIn(key), name -> environment(name, approval, values, resolve));
      }
    }
    requireApart(all);
    int days = Integer.parseInt(values.getOrDefault(RETENTION.key(), "90"));
    return new Governance(
        all, Boolean.parseBoolean(values.get(FORCE_PR.key())), Duration.ofDays(Math.max(1, days)));
  }

  private static Environment environment(
      String name, String approval, Map<String, String> values, Function<String, Path> resolve) {
    String section = SECTION + "." + name;
    Optional<GitSettings> git = GitSettings.read(section + ".git", values, resolve);
    String folder = values.get(section + ".dags_folder");
    if (git.isPresent() == (folder != null)) {
      throw new ConfigurationException(section + " needs either dags_folder or git.url");
    }
    return new Environment(
        new TargetSettings(resolve.apply(Objects.toString(folder, "")), git),
        Boolean.parseBoolean(values.getOrDefault(section + ".require_approval", approval)));
  }

  /** Otherwise the laxer of two environments would be a way round the other's rule. */
  private static void requireApart(Map<String, Environment> all) {
    List<String> names = List.copyOf(all.keySet());
    List<TargetSettings> targets = all.values().stream().map(Environment::target).toList();
    for (int i = 1; i < targets.size(); i++) {
      for (int other = 0; other < i; other++) {
        if (targets.get(i).overlaps(targets.get(other))) {
          throw new ConfigurationException(
              ("%s.%s has the same target as '%s', or one lies in the other, where Airflow would"
                      + " load both; give each environment a folder of its own, side by side")
                  .formatted(SECTION, names.get(i), names.get(other)));
        }
      }
    }
  }

  private static String nameIn(String key) {
    return key.substring(SECTION.length() + 1).split("\\.", 2)[0];
  }

  private static List<Setting> keys(String name) {
    String section = SECTION + "." + name;
    List<Setting> keys = new ArrayList<>();
    keys.add(
        new Setting(
            section + ".dags_folder",
            Setting.Type.PATH,
            "none",
            "The folder of an [environment](governance.md#environments). For a repository, it takes every key of `deploy.git` under `git` instead."));
    keys.add(
        new Setting(
            section + ".require_approval",
            BOOLEAN,
            "`iam.require_approval`",
            "Its approval rule."));
    keys.addAll(GitSettings.keys(section + ".git"));
    return keys;
  }
}
