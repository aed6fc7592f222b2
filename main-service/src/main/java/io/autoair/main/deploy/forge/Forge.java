package io.autoair.main.deploy.forge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.PullRequest;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.GitSettings;
import java.util.Optional;

/** The pull requests into a target's branch. */
public final class Forge {
  private static final int MOST_PAGES = 200;

  private final String base;
  private final Dialect dialect;
  private final ForgeClient client;

  public Forge(GitSettings settings) {
    this.base = settings.branch();
    this.dialect = Dialect.of(settings);
    this.client = new ForgeClient(settings, dialect.requests());
  }

  /** The number of the open pull request from this branch. */
  public Optional<String> find(String branch) {
    for (int page = 1; page <= MOST_PAGES; page++) {
      JsonNode requests = client.call("GET", dialect.page(branch, base, page), null);
      if (!requests.isArray()) {
        throw client.notAnApi();
      }
      if (requests.isEmpty()) {
        break;
      }
      for (JsonNode request : requests) {
        if (dialect.joins(request, branch, base)) {
          return Optional.of(String.valueOf(request.at(dialect.names().number()).asLong()));
        }
      }
    }
    return Optional.empty();
  }

  /** Updates the pull request that {@link #find} found, or opens one, and returns its address. */
  public String publish(String branch, Optional<String> open, Commit commit, PullRequest request) {
    ObjectNode text =
        Json.MAPPER
            .createObjectNode()
            .put("title", Wording.title(commit))
            .put(dialect.names().body(), Wording.description(commit, request));
    JsonNode published =
        open.map(number -> update(number, text))
            // It may have been merged or closed since it was found.
            .filter(updated -> updated.path("state").asText().startsWith("open"))
            .orElseGet(() -> create(branch, text));
    JsonNode url = published.at(dialect.names().url());
    if (!url.isTextual()) {
      throw client.notAnApi();
    }
    return url.asText();
  }

  private JsonNode create(String branch, ObjectNode text) {
    ObjectNode request =
        text.deepCopy().put(dialect.names().head(), branch).put(dialect.names().base(), base);
    try {
      return client.call("POST", dialect.requests(), request);
    } catch (Refusal refusal) {
      // Another replica may have opened it. The status cannot tell: GitHub's has many causes.
      return update(find(branch).orElseThrow(() -> refusal), text);
    }
  }

  private JsonNode update(String number, ObjectNode text) {
    return client.call(dialect.names().update(), dialect.requests() + "/" + number, text);
  }
}
