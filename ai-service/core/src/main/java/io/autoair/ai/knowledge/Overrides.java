package io.autoair.ai.knowledge;

import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What administrators changed, one stored document for each name. */
final class Overrides {
  static final int MOST = 200;

  private static final String COLLECTION = "ai_kb_overrides";
  private static final int FORMAT = 1;

  /**
   * @param text null where the bundled text holds
   */
  record Edit(@Nullable String text, boolean enabled, String changedBy, String changedAt) {}

  private final DocumentStore store;

  Overrides(DocumentStore store) {
    this.store = store;
  }

  SortedMap<String, Edit> all() {
    SortedMap<String, Edit> all = new TreeMap<>();
    // Writers who race can pass the limit by a few.
    for (Stored stored : store.query(COLLECTION, "", "", 2 * MOST)) {
      all.put(stored.key().id(), edit(stored));
    }
    return all;
  }

  /** Applies {@code change} again if another writer came between. */
  void update(String name, Function<Optional<Edit>, Edit> change) {
    DocumentKey key = new DocumentKey(COLLECTION, name);
    boolean applied = false;
    while (!applied) {
      Optional<Stored> current = store.get(key);
      String body = Json.write(change.apply(current.map(Overrides::edit)));
      Version version = current.map(Stored::version).orElse(Version.NONE);
      applied = store.compareAndSet(key, version, new Document(FORMAT, body, null)).applied();
    }
  }

  /** Whether there was one. */
  boolean delete(String name) {
    DocumentKey key = new DocumentKey(COLLECTION, name);
    return store
        .get(key)
        .map(current -> store.delete(key, current.version()).applied() || delete(name))
        .orElse(false);
  }

  private static Edit edit(Stored stored) {
    if (stored.document().format() != FORMAT) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "a newer AutoAir wrote the override of " + Choices.quote(stored.key().id()),
          "upgrade this one, or revert that document");
    }
    return Json.MAPPER.convertValue(Json.read(COLLECTION, stored.document().body()), Edit.class);
  }
}
