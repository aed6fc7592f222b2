package io.autoair.main.deploy.git;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** After https://docs.github.com/rest/pulls/pulls. */
class GitHubTest extends StandInContract {
  @Override
  String forge() {
    return "github";
  }

  @Override
  String path() {
    return "/repos/team/dags/pulls";
  }

  @Override
  Object json(Kept pull) {
    return Map.of(
        "id",
        9_000 + pull.number,
        "number",
        pull.number,
        "state",
        pull.open ? "open" : "closed",
        "html_url",
        pull.url(),
        "head",
        Map.of("ref", pull.head, "repo", Map.of("id", pull.repository)),
        "base",
        Map.of("ref", pull.base, "repo", Map.of("id", 1)));
  }

  @Override
  boolean matches(Kept pull, Map<String, String> query) {
    return pull.open == query.getOrDefault("state", "open").equals("open")
        && ((pull.repository == 1 ? "team:" : "fork:") + pull.head).equals(query.get("head"))
        && pull.base.equals(query.get("base"));
  }

  @Override
  Reply create(JsonNode body) {
    String head = body.path("head").asText();
    String base = body.path("base").asText();
    if (isOpen(head) || !hasBranch(head) || !hasBranch(base) || !body.has("title")) {
      return new Reply(422, Map.of("message", "Validation Failed"));
    }
    return new Reply(201, json(new Kept(head, base).with(body.path("title"), body.path("body"))));
  }

  @Override
  Reply update(String method, Kept pull, JsonNode body) {
    return method.equals("PATCH")
        ? new Reply(200, json(pull.with(body.path("title"), body.path("body"))))
        : new Reply(404, Map.of("message", "Not Found"));
  }
}
