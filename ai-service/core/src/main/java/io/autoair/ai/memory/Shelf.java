package io.autoair.ai.memory;

import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.memory.Memory;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.runtime.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The memories of one user, of one team, or of everyone, oldest first. They are one document, so
 * the limit on their number holds however many replicas write.
 */
final class Shelf {
  /** A JSON list of memories. */
  private static final int FORMAT = 1;

  private final DocumentStore store;
  private final DocumentKey key;

  Shelf(DocumentStore store, String id) {
    this.store = store;
    this.key = new DocumentKey("ai_memories", id);
  }

  List<Memory> read() {
    return parse(use(() -> store.get(key)));
  }

  /** Stores what {@code edit} does to the list. It runs again if another writer came first. */
  <T> T change(Function<List<Memory>, T> edit) {
    while (true) {
      Optional<Stored> stored = use(() -> store.get(key));
      List<Memory> before = parse(stored);
      List<Memory> after = new ArrayList<>(before);
      T result = edit.apply(after);
      Version version = stored.map(Stored::version).orElse(Version.NONE);
      if (after.equals(before) || use(() -> write(version, after))) {
        return result;
      }
    }
  }

  private boolean write(Version expected, List<Memory> memories) {
    return memories.isEmpty()
        ? store.delete(key, expected).applied()
        : store
            .compareAndSet(key, expected, new Document(FORMAT, Json.write(memories), null))
            .applied();
  }

  private static List<Memory> parse(Optional<Stored> stored) {
    if (stored.isEmpty()) {
      return List.of();
    }
    Document document = stored.get().document();
    if (document.format() != FORMAT) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "a newer AutoAir wrote these memories, in format " + document.format(),
          "upgrade this one");
    }
    return List.of(Json.MAPPER.convertValue(Json.read("memory", document.body()), Memory[].class));
  }

  private static <T> T use(Supplier<T> call) {
    try {
      return call.get();
    } catch (StoreException e) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "memories are unavailable: " + e.getMessage(),
          "check ai.memory_url and storage.url, and try again");
    }
  }
}
