package io.autoair.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A real Gitea with its SSH server, offline on free loopback ports. It stops with the JVM. */
public final class LocalGitea {
  public static final String OWNER = "platform";

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SETTINGS =
      """
      RUN_MODE = prod
      I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
      [server]
      HTTP_ADDR = 127.0.0.1
      HTTP_PORT = %1$d
      ROOT_URL = http://127.0.0.1:%1$d/
      OFFLINE_MODE = true
      START_SSH_SERVER = true
      BUILTIN_SSH_SERVER_USER = git
      SSH_LISTEN_HOST = 127.0.0.1
      SSH_PORT = %2$d
      SSH_LISTEN_PORT = %2$d
      SSH_SERVER_HOST_KEYS = %3$s
      [database]
      DB_TYPE = sqlite3
      SQLITE_JOURNAL_MODE = WAL
      SQLITE_TIMEOUT = 20000
      [security]
      INSTALL_LOCK = true
      [cron.update_checker]
      ENABLED = false
      [actions]
      ENABLED = false
      [log]
      LEVEL = Warn
      """;

  private static @Nullable LocalGitea shared;

  private final Path folder = Files.createTempDirectory("autoair-gitea");
  private final int port = freePort();
  private final int sshPort = freePort();
  private final HttpClient http = HttpClient.newHttpClient();
  private final String hostKey = SshKeys.create(folder.resolve("host_key"));
  private final String token;

  private LocalGitea(Path program) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("custom/conf")).resolve("app.ini"),
        SETTINGS.formatted(port, sshPort, folder.resolve("host_key")));
    Map<String, String> variables =
        Map.of(
            "GITEA_WORK_DIR", folder.toString(),
            "HOME", folder.toString(),
            "PATH", program.getParent() + ":" + System.getenv("PATH"));
    String script =
        "gitea migrate && gitea admin user create --username %s --email platform@example.com"
            + " --random-password --must-change-password=false --access-token";
    Command setUp = Command.of("sh", "-c", script.formatted(OWNER)).in(folder);
    variables.forEach(setUp::env);
    token = setUp.run().successfulOutput().replaceFirst("(?s).*\\b([0-9a-f]{40})\\b.*", "$1");

    ProcessBuilder web = new ProcessBuilder(program.toString(), "web").directory(folder.toFile());
    web.environment().putAll(variables);
    Path log = folder.resolve("output.log");
    Process process = web.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!isUp()) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        throw new AssertionError("Gitea did not start\n" + Files.readString(log));
      }
      pause();
    }
  }

  public static synchronized LocalGitea shared() {
    if (shared == null) {
      try {
        shared = new LocalGitea(RealParts.program("gitea"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  /** A loopback port that nothing listens on. */
  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public String token() {
    return token;
  }

  public String apiUrl() {
    return "http://127.0.0.1:" + port + "/api/v1";
  }

  /** Makes a private repository with one commit on {@code main}, and returns {@code OWNER/NAME}. */
  public String newRepository() {
    String name = "dags-" + UUID.randomUUID();
    call("POST", "/user/repos", Map.of("name", name, "private", true, "auto_init", true));
    return OWNER + "/" + name;
  }

  public String url(String repository) {
    return "http://127.0.0.1:" + port + "/" + repository + ".git";
  }

  public String sshUrl(String repository) {
    return "ssh://git@127.0.0.1:" + sshPort + "/" + repository + ".git";
  }

  /** A line of {@code known_hosts} for this server, with the given key or else its own. */
  public String knownHost(@Nullable String key) {
    return "[127.0.0.1]:" + sshPort + " " + (key == null ? hostKey : key) + "\n";
  }

  /** The bare repository on the server's disk. */
  public Path folderOf(String repository) {
    return folder.resolve("data/gitea-repositories/" + repository + ".git");
  }

  public void protectMain(String repository) {
    call("POST", "/repos/" + repository + "/branch_protections", Map.of("rule_name", "main"));
  }

  /** Merges the pull request at this web address, once Gitea has checked that it can. */
  public void merge(String url) {
    String path = "/repos" + URI.create(url).getPath() + "/merge";
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      HttpResponse<String> response = send("POST", path, Map.of("Do", "squash"));
      if (response.statusCode() == 200) {
        return;
      }
      if (response.statusCode() != 405 || Instant.now().isAfter(deadline)) {
        throw new AssertionError(url + " was not merged: " + response.body());
      }
      pause();
    }
  }

  public JsonNode call(String method, String path, @Nullable Object body) {
    HttpResponse<String> response = send(method, path, body);
    if (response.statusCode() / 100 != 2) {
      throw new AssertionError(path + ": " + response.statusCode() + " " + response.body());
    }
    try {
      return JSON.readTree(response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private HttpResponse<String> send(String method, String path, @Nullable Object body) {
    String json = body == null ? "" : JSON.valueToTree(body).toString();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(apiUrl() + path))
            .headers("Authorization", "token " + token, "Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(json))
            .build();
    return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
  }

  private boolean isUp() {
    try {
      return send("GET", "/user", null).statusCode() == 200;
    } catch (CompletionException notYet) {
      return false;
    }
  }

  private static void pause() {
    LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
  }

  private void stop(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    Command.of("rm", "-rf", folder).run();
  }
}
