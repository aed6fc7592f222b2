package io.autoair.main.deploy.git;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** After https://docs.gitlab.com/api/merge_requests. The repository's folders are its groups. */
class GitLabTest extends StandInContract {
  @Override
  String forge() {
    return "gitlab";
  }

  @Override
  String path() {
    String project = root.resolve("team/dags").toString().substring(1).replace("/", "%2F");
    return "/projects/" + project + "/merge_requests";
  }

  @Override
  Object json(Kept request) {
    return Map.of(
        "id",
        9_000 + request.number,
        "iid",
        request.number,
        "state",
        state(request),
        "web_url",
        request.url(),
        "source_branch",
        request.head,
        "target_branch",
        request.base,
        "source_project_id",
        request.repository,
        "target_project_id",
        1);
  }

  @Override
  boolean matches(Kept request, Map<String, String> query) {
    return state(request).equals(query.getOrDefault("state", state(request)))
        && request.head.equals(query.get("source_branch"))
        && request.base.equals(query.get("target_branch"));
  }

  @Override
  Reply create(JsonNode body) {
    String source = body.path("source_branch").asText();
    String target = body.path("target_branch").asText();
    if (isOpen(source)) {
      return new Reply(
          409, Map.of("message", List.of("Another open merge request already exists")));
    }
    return hasBranch(source) && hasBranch(target) && body.has("title")
        ? new Reply(201, edited(new Kept(source, target), body))
        : new Reply(400, Map.of("error", "a branch or the title is missing"));
  }

  @Override
  Reply update(String method, Kept request, JsonNode body) {
    return method.equals("PUT")
        ? new Reply(200, edited(request, body))
        : new Reply(405, Map.of("error", "405 Not Allowed"));
  }

  private Object edited(Kept request, JsonNode body) {
    return json(request.with(body.path("title"), body.path("description")));
  }

  private static String state(Kept request) {
    return request.open ? "opened" : "merged";
  }
}
