package io.autoair.main.airflow;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.secrets.Scrubber;
import io.autoair.operations.Credentials;
import io.autoair.operations.Json;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.airflow.AirflowFailure.Reason;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.airflow.Pending;
import io.autoair.runtime.authoring.Notes;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The values that Airflow shows to this caller and that no result may repeat. Airflow masks a value
 * in a log only when its key has a telling name. Making this starts the calls.
 */
final class KnownSecrets {
  private final Scrubber scrubber = new Scrubber();
  private final Map<Inventory, Pending<AirflowSession.Slice>> lists =
      new EnumMap<>(Inventory.class);

  KnownSecrets(AirflowSession session) {
    Credentials credentials = session.credentials();
    if (credentials != null) {
      scrubber.hiding("token", credentials.token());
    }
    for (Inventory inventory : List.of(Inventory.CONNECTIONS, Inventory.VARIABLES)) {
      lists.put(inventory, Pending.start(() -> inventory.all(session)));
    }
  }

  /** Waits for the lists. {@code run} is missing where there is none. */
  Scrubber scrubber(JsonNode run, Notes notes) {
    learnConf(scrubber, run.path("conf"));
    lists.forEach(
        (inventory, list) -> {
          String gap =
              "Airflow did not list all its "
                  + inventory
                  + ", so their values may not all be masked.";
          try {
            AirflowSession.Slice slice = list.get();
            slice.items().forEach(member -> learn(scrubber, inventory, member));
            notes.add(slice.items().size() < slice.total() ? gap : null);
          } catch (AirflowFailure failure) {
            // One undecryptable value fails a whole list, and must not block every diagnosis.
            notes.add(
                failure.reason() == Reason.FORBIDDEN
                    ? "Airflow hides its "
                        + inventory
                        + " from your user, so their values are masked only where they look like credentials."
                    : gap);
          }
        });
    return scrubber;
  }

  static void learnConf(Scrubber scrubber, JsonNode conf) {
    conf.forEachEntry((key, value) -> scrubber.hiding("conf." + Excerpt.of(key, 40), key, value));
  }

  static void learn(Scrubber scrubber, Inventory inventory, JsonNode member) {
    String name = inventory.name(member);
    if (inventory == Inventory.VARIABLES) {
      scrubber.hiding("variable " + name, name, parsed(member.path("value")));
      return;
    }
    String source = "connection " + name;
    scrubber
        .hiding(source, "password", member.path("password"))
        .hiding(source, "", parsed(member.path("extra")));
    // A plain host explains a refused connection; a URL may carry a secret anywhere.
    if (member.path("host").asText().matches("(?s).*(@|\\?|[^:/]/.).*")) {
      scrubber.hiding(source, "", member.path("host"));
    }
  }

  private static JsonNode parsed(JsonNode text) {
    try {
      JsonNode json = Json.MAPPER.readTree(text.asText());
      return json.isContainerNode() || json.isTextual() ? json : text;
    } catch (JsonProcessingException notJson) {
      return text;
    }
  }
}
