package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.secrets.Scrubber;
import io.autoair.operations.Page;
import io.autoair.operations.airflow.ListConnections;
import io.autoair.operations.airflow.ListVariables;
import io.autoair.operations.airflow.NameQuery;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.authoring.SpecInputs;
import org.jspecify.annotations.Nullable;

/** Lists connections and variables by name. */
final class Listings {
  private static final int PAGE = 100;
  private static final int DESCRIPTION_CHARACTERS = 120;

  private Listings() {}

  static Page<ListConnections.Item> connections(AirflowSession session, NameQuery input) {
    return page(session, Inventory.CONNECTIONS, input)
        .map(
            each ->
                new ListConnections.Item(
                    Inventory.CONNECTIONS.name(each),
                    each.path("conn_type").asText(),
                    description(Inventory.CONNECTIONS, each)));
  }

  static Page<ListVariables.Item> variables(AirflowSession session, NameQuery input) {
    return page(session, Inventory.VARIABLES, input)
        .map(
            each ->
                new ListVariables.Item(
                    Inventory.VARIABLES.name(each), description(Inventory.VARIABLES, each)));
  }

  private static Page<JsonNode> page(AirflowSession session, Inventory inventory, NameQuery input) {
    String query = SpecInputs.given(input.query()).orElse(null);
    return Pages.of(input, PAGE, (offset, count) -> inventory.list(session, query, offset, count));
  }

  private static @Nullable String description(Inventory inventory, JsonNode member) {
    String text = member.path("description").asText("");
    if (text.isBlank()) {
      return null;
    }
    Scrubber scrubber = new Scrubber();
    KnownSecrets.learn(scrubber, inventory, member);
    return Excerpt.of(scrubber.scrub(text), DESCRIPTION_CHARACTERS);
  }
}
