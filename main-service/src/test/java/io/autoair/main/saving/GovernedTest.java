package io.autoair.main.saving;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Operation;
import io.autoair.operations.Role;
import io.autoair.operations.proposals.ReviewProposal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds signed-in users, and the operations that only REST serves. */
abstract class GovernedTest extends ToolTest {
  static final Caller ADA = user("ada", Role.DEPLOYER, Role.REVIEWER);
  static final Caller BEN = user("ben", Role.DEPLOYER, Role.REVIEWER);
  static final Caller AUTHOR = user("author", Role.AUTHOR);
  static final Caller REVIEWER = user("reviewer", Role.REVIEWER);
  static final Caller ADMIN = user("admin", Role.ADMIN);

  /** The default environment needs approval, and staging does not. */
  static final Map<String, String> GOVERNED =
      Map.of(
          "AUTOAIR_IAM__REQUIRE_APPROVAL", "true",
          "AUTOAIR_DEPLOY__ENVIRONMENTS__STAGING__DAGS_FOLDER", "staging",
          "AUTOAIR_DEPLOY__ENVIRONMENTS__STAGING__REQUIRE_APPROVAL", "false");

  static Caller user(String name, Role... roles) {
    return Caller.of("id-" + name, name, Set.of(roles), Set.of());
  }

  GovernedTest as(Caller user) {
    caller = user;
    return this;
  }

  JsonNode rest(Operation<?, ?> operation, Map<String, ?> arguments) {
    JsonNode json = Json.MAPPER.valueToTree(arguments);
    return Json.MAPPER.valueToTree(service.call(caller, operation, json));
  }

  JsonNode approve(JsonNode proposal) {
    return rest(ReviewProposal.APPROVE, Map.of("proposal_etag", proposal.path("proposal_etag")));
  }

  JsonNode reject(JsonNode proposal, String comment) {
    return rest(
        ReviewProposal.REJECT,
        Map.of("proposal_etag", proposal.path("proposal_etag"), "comment", comment));
  }

  JsonNode history(String dagId) {
    return call("get_dag_history", "dag_id", dagId, "limit", 0).path("items");
  }

  /** These fields of each item, on a line. */
  static List<String> rows(JsonNode items, String... fields) {
    return items
        .valueStream()
        .map(
            item ->
                Stream.of(fields)
                    .map(field -> item.at("/" + field).asText("-"))
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}
