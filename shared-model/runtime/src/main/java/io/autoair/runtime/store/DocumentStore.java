package io.autoair.runtime.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Text documents by key, shared by every process that names the same store.
 *
 * <p>Each read or write of a document is atomic, and a write returns only once it is durable. An
 * expired document is absent to every method. A store connects at its first use, so a process that
 * stores nothing pays nothing. Every method throws {@link StoreException} when the store cannot be
 * used; a write that throws may still have been applied.
 */
public interface DocumentStore extends AutoCloseable {
  /** Ends the range of the ids that start with a prefix. */
  String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

  /** Where a document lies. The AI service's own collections start with {@code ai_}. */
  record DocumentKey(String collection, String id) {}

  /**
   * What is stored.
   *
   * @param format the version of the body's layout, which its collection's owner defines
   * @param expiresAt null to keep the document until it is deleted
   */
  record Document(int format, String body, @Nullable Instant expiresAt) {}

  /** Names one write. It is never used again, not even after the document was deleted. */
  record Version(String token) {
    /** The version of a document that does not exist. */
    public static final Version NONE = new Version("");
  }

  /** A document as it was read. */
  record Stored(DocumentKey key, Version version, Document document) {}

  /** How a write ended, and the document's version after it: the winner's, if this one lost. */
  record Outcome(boolean applied, Version current) {}

  Optional<Stored> get(DocumentKey key);

  /** The documents whose id starts with {@code prefix} and sorts after {@code afterId}, by id. */
  List<Stored> query(String collection, String prefix, String afterId, int limit);

  /** The version of every document of every collection, without reading the bodies. */
  Map<DocumentKey, Version> versions();

  /** Writes the document if its version is still {@code expected}. */
  Outcome compareAndSet(DocumentKey key, Version expected, Document document);

  /** Deletes the document if its version is still {@code expected}. */
  Outcome delete(DocumentKey key, Version expected);

  @Override
  void close();
}
