package io.autoair.ai.memory;

import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.memory.Memory;
import io.autoair.operations.memory.Memory.Scope;
import io.autoair.runtime.ai.AiHost;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.Stores;
import java.util.ArrayList;
import java.util.List;

/** Finds a caller's shelves. There is no way from here to another user's, or another team's. */
public final class Memories {
  private final DocumentStore store;
  private final String team;

  Memories(DocumentStore store, String team) {
    this.store = store;
    this.team = team;
  }

  /** Those in {@code ai.memory_url}, else in the host's store. Nothing is opened yet. */
  public static Memories of(AiHost host) {
    Configuration configuration = host.configuration();
    DocumentStore store =
        configuration
            .memoryUrl()
            .map(it -> Stores.isUrl(it) ? it : Stores.urlInFolder(configuration.resolve(it)))
            .map(url -> Stores.at("ai.memory_url", url, host.clock()))
            .orElse(host.store());
    return new Memories(store, configuration.team());
  }

  /** Names are quoted as JSON, which keeps any two apart, even those that UTF-8 cannot carry. */
  Shelf shelf(Caller caller, Scope scope) {
    return new Shelf(
        store,
        switch (scope) {
          case GLOBAL -> "global";
          case TEAM -> "team/" + Json.write(team);
          case USER -> "user/" + Json.write(caller.name());
        });
  }

  /** Global, then team, then the caller's own. */
  List<Memory> visibleTo(Caller caller) {
    List<Memory> all = new ArrayList<>();
    for (Scope scope : Scope.values()) {
      all.addAll(shelf(caller, scope).read());
    }
    return all;
  }
}
