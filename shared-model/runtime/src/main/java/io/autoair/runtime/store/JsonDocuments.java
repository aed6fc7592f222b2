package io.autoair.runtime.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A collection whose documents are records of one type. A store that cannot be used, or a document
 * of a newer format, is a {@link Refusal}.
 */
public record JsonDocuments<T>(DocumentStore store, String collection, int format, Class<T> type) {
  public Optional<T> get(String id) {
    return checked(() -> store.get(key(id))).map(this::read);
  }

  /** The documents whose id starts with {@code prefix} and sorts after {@code afterId}, by id. */
  public List<T> query(String prefix, String afterId, int limit) {
    return checked(() -> store.query(collection, prefix, afterId, limit)).stream()
        .map(this::read)
        .toList();
  }

  /** Leaves a document that has this id as it is. */
  public void add(String id, T value, @Nullable Instant expires) {
    checked(() -> store.compareAndSet(key(id), Version.NONE, document(value, expires)));
  }

  /**
   * Replaces a document atomically, and returns the new one. {@code change} runs again when another
   * writer came between, and nothing is written when it changes nothing.
   */
  public T update(
      String id, Function<T, @Nullable Instant> expiry, Function<Optional<T>, T> change) {
    while (true) {
      Optional<Stored> stored = checked(() -> store.get(key(id)));
      Optional<T> before = stored.map(this::read);
      T after = change.apply(before);
      Version expected = stored.map(Stored::version).orElse(Version.NONE);
      if (before.equals(Optional.of(after))
          || checked(
                  () ->
                      store.compareAndSet(key(id), expected, document(after, expiry.apply(after))))
              .applied()) {
        return after;
      }
    }
  }

  public void remove(String id) {
    checked(() -> store.get(key(id)).map(stored -> store.delete(stored.key(), stored.version())));
  }

  private DocumentKey key(String id) {
    return new DocumentKey(collection, id);
  }

  private Document document(T value, @Nullable Instant expires) {
    return new Document(format, Json.write(value), expires);
  }

  private T read(Stored stored) {
    if (stored.document().format() > format) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "a newer AutoAir wrote to the store's " + collection,
          "upgrade this one");
    }
    try {
      return Json.MAPPER.readValue(stored.document().body(), type);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <R> R checked(Supplier<R> use) {
    try {
      return use.get();
    } catch (StoreException e) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "the store's " + collection + " cannot be used: " + e.getMessage(),
          "check AUTOAIR_HOME and storage.url, and call again");
    }
  }
}
