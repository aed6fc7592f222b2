package io.autoair.runtime.configuration;

import static io.autoair.runtime.configuration.Setting.Type.BOOLEAN;
import static io.autoair.runtime.configuration.Setting.Type.LIST;
import static io.autoair.runtime.configuration.Setting.Type.NUMBER;
import static io.autoair.runtime.configuration.Setting.Type.URL;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The settings of an AI service that runs apart from the main one. */
public final class Topology {
  private static final int SHORTEST_SECRET = 32;

  private static final Setting AI_URL =
      new Setting(
          "ai.service.url",
          URL,
          "none: AI runs in the main process",
          "Where the main service finds [`autoair ai-serve`](scaling.md).");
  private static final Setting MAIN_URL =
      new Setting(
          "ai.service.main_url",
          URL,
          "none; `ai-serve` needs it",
          "Where the AI service finds the main service.");
  private static final Setting SECRETS =
      new Setting(
          "ai.service.secrets",
          LIST,
          "none; both services need it when apart",
          "Keys of at least 32 bytes for the caller's signed identity. The first signs, and all verify.");
  private static final Setting PROXY_MCP =
      new Setting(
          "ai.service.proxy_mcp",
          BOOLEAN,
          "`false`",
          "With `ai.service.url`, the main service passes `/mcp` on to the AI service.");
  private static final Setting SERVE_MCP =
      new Setting(
          "ai.service.serve_mcp",
          BOOLEAN,
          "`true`",
          "The AI service also serves clients that come to it with their own token.");
  private static final Setting TIMEOUT =
      new Setting(
          "ai.service.timeout",
          NUMBER,
          "`600`",
          "Seconds that one service waits for the other's answer, or for its next progress report.");

  static final List<Setting> SETTINGS =
      List.of(AI_URL, MAIN_URL, SECRETS, PROXY_MCP, SERVE_MCP, TIMEOUT);

  private final Map<String, String> values;

  Topology(Map<String, String> values) {
    this.values = values;
  }

  public Optional<URI> aiUrl() {
    return text(AI_URL).map(URI::create);
  }

  /** Fails when it is unset. */
  public URI mainUrl() {
    return URI.create(
        text(MAIN_URL)
            .orElseThrow(
                () ->
                    new ConfigurationException(
                        "ai.service.main_url: the AI service needs it; set %s to the main service's address, such as http://127.0.0.1:8765"
                            .formatted(MAIN_URL.variable()))));
  }

  /** Fails when there is none, or one is too short. */
  public List<String> secrets() {
    List<String> secrets =
        text(SECRETS).map(json -> Sources.list(SECRETS.key(), json)).orElse(List.of());
    if (secrets.isEmpty()) {
      throw unfit("a separate AI service needs at least one");
    }
    for (int index = 0; index < secrets.size(); index++) {
      if (secrets.get(index).getBytes(UTF_8).length < SHORTEST_SECRET) {
        throw unfit("number " + (index + 1) + " has under " + SHORTEST_SECRET + " bytes");
      }
    }
    return secrets;
  }

  public boolean proxyMcp() {
    return text(PROXY_MCP).map(Boolean::parseBoolean).orElse(false);
  }

  public boolean serveMcp() {
    return text(SERVE_MCP).map(Boolean::parseBoolean).orElse(true);
  }

  public Duration timeout() {
    return Duration.ofSeconds(Math.max(1, text(TIMEOUT).map(Integer::parseInt).orElse(600)));
  }

  private static ConfigurationException unfit(String cause) {
    return new ConfigurationException(
        "ai.service.secrets: %s; set %s on both services to [\"KEY\"], with the output of `openssl rand -hex 32` as KEY"
            .formatted(cause, SECRETS.variable()));
  }

  private Optional<String> text(Setting setting) {
    return Optional.ofNullable(values.get(setting.key()));
  }
}
