package io.autoair.main.deploy.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.runtime.configuration.GitSettings;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import org.eclipse.jgit.transport.URIish;

/**
 * How one forge spells the same three calls: list, create and update.
 *
 * @param requests the address of the repository's pull requests
 * @param filter the query for the open ones from a branch ({@code %1$s}) into another ({@code
 *     %2$s})
 */
record Dialect(String requests, String filter, Names names) {
  /** The method that updates, the fields that are sent, and pointers to those that are read. */
  record Names(
      String update,
      String head,
      String base,
      String body,
      String number,
      String url,
      String headBranch,
      String baseBranch,
      String headRepository,
      String baseRepository) {}

  private static final Names PULLS =
      new Names(
          "PATCH",
          "head",
          "base",
          "body",
          "/number",
          "/html_url",
          "/head/ref",
          "/base/ref",
          "/head/repo/id",
          "/base/repo/id");
  private static final Names MERGE_REQUESTS =
      new Names(
          "PUT",
          "source_branch",
          "target_branch",
          "description",
          "/iid",
          "/web_url",
          "/source_branch",
          "/target_branch",
          "/source_project_id",
          "/target_project_id");

  static Dialect of(GitSettings settings) {
    URIish url = parse(settings.url());
    String path = url.getPath().replaceAll("^/+|(\\.git)?/*$", "");
    List<String> parts = List.of(path.split("/", -1));
    int owner = Math.max(0, parts.size() - 2);
    String pulls = "/repos/" + String.join("/", parts.subList(owner, parts.size())) + "/pulls";
    boolean web = String.valueOf(url.getScheme()).startsWith("http");
    String site =
        (web ? url.getScheme() : "https")
            + "://"
            + url.getHost()
            + (web && url.getPort() > 0 ? ":" + url.getPort() : "");
    return switch (Objects.requireNonNull(settings.forge())) {
      case GITHUB -> {
        boolean cloud = String.valueOf(url.getHost()).matches("(?i)(ssh\\.|www\\.)?github\\.com");
        yield new Dialect(
            api(settings, cloud ? "https://api.github.com" : site + "/api/v3") + pulls,
            "state=open&per_page=100&head=" + parts.get(owner) + ":%1$s&base=%2$s",
            PULLS);
      }
      case GITEA -> {
        String folder = String.join("/", parts.subList(0, owner));
        String usual = site + (folder.isEmpty() ? "" : "/" + folder) + "/api/v1";
        yield new Dialect(api(settings, usual) + pulls, "state=open&limit=50", PULLS);
      }
      case GITLAB -> {
        String api = api(settings, site + "/api/v4");
        // A GitLab that is served under a path has it before each project's own.
        String folder = URI.create(api).getPath().replaceAll("^/|api/v4$", "");
        String project = web && path.startsWith(folder) ? path.substring(folder.length()) : path;
        yield new Dialect(
            api + "/projects/" + encoded(project) + "/merge_requests",
            "state=opened&per_page=100&source_branch=%1$s&target_branch=%2$s",
            MERGE_REQUESTS);
      }
    };
  }

  String page(String head, String base, int page) {
    return requests + "?" + filter.formatted(encoded(head), encoded(base)) + "&page=" + page;
  }

  /** A fork may have a branch of the same name. */
  boolean joins(JsonNode request, String head, String base) {
    return request.at(names.headBranch()).asText().equals(head)
        && request.at(names.baseBranch()).asText().equals(base)
        && request.at(names.headRepository()).equals(request.at(names.baseRepository()));
  }

  private static String api(GitSettings settings, String usual) {
    return Objects.requireNonNullElse(settings.apiUrl(), usual).replaceFirst("/+$", "");
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  private static URIish parse(String url) {
    try {
      return new URIish(url);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException("Git has already used this address", e);
    }
  }
}
