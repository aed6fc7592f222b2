package io.autoair.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Outcome;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.testing.Concurrently;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** What every store guarantees. An implementation joins with a subclass. */
abstract class DocumentStoreContract {
  static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
  static final DocumentKey KEY = new DocumentKey("notes", "first");

  /** 35 MB, in which any cut at a round number of bytes falls inside a character. */
  static final String LARGE = "x" + "🌬".repeat(8_750_000);

  /** A new connection to this test's store, which starts empty. */
  abstract DocumentStore connect(Clock clock);

  DocumentStore at(Instant time) {
    return connect(Clock.fixed(time, ZoneOffset.UTC));
  }

  static Document text(String body) {
    return new Document(1, body, null);
  }

  @Test
  void aDocumentComesBackExactlyOnAnotherConnection() {
    String body = "{\"$output\": \"it's\"}\r\n\0 ünï 🌬" + "x".repeat(1 << 20);
    Document document = new Document(7, body, NOW.plusSeconds(60));
    try (DocumentStore writer = at(NOW);
        DocumentStore reader = at(NOW)) {
      Version version = writer.compareAndSet(KEY, Version.NONE, document).current();
      assertThat(reader.get(KEY)).contains(new Stored(KEY, version, document));
      assertThat(reader.get(new DocumentKey("other", KEY.id()))).isEmpty();
      assertThat(reader.get(new DocumentKey(KEY.collection(), "FIRST"))).isEmpty();
    }
  }

  @Test
  void aStaleWriteOrDeleteLosesAndLearnsTheCurrentVersion() {
    try (DocumentStore store = at(NOW)) {
      Version first = store.compareAndSet(KEY, Version.NONE, text("one")).current();
      Version second = store.compareAndSet(KEY, first, text("two")).current();
      Outcome lost = new Outcome(false, second);
      assertThat(store.compareAndSet(KEY, first, text("late"))).isEqualTo(lost);
      assertThat(store.compareAndSet(KEY, Version.NONE, text("new"))).isEqualTo(lost);
      assertThat(store.delete(KEY, first)).isEqualTo(lost);
      assertThat(store.get(KEY).orElseThrow().document()).isEqualTo(text("two"));
    }
  }

  @Test
  void aVersionDoesNotReturnAfterADelete() {
    try (DocumentStore store = at(NOW)) {
      Version old = store.compareAndSet(KEY, Version.NONE, text("same")).current();
      assertThat(store.delete(KEY, old)).isEqualTo(new Outcome(true, Version.NONE));
      assertThat(store.compareAndSet(KEY, Version.NONE, text("same")).applied()).isTrue();
      assertThat(store.compareAndSet(KEY, old, text("late")).applied()).isFalse();
    }
  }

  @Test
  void anExpiredDocumentIsAbsent() {
    Instant expiry = NOW.plusSeconds(10);
    try (DocumentStore before = at(expiry.minusMillis(1));
        DocumentStore after = at(expiry)) {
      Version version =
          before.compareAndSet(KEY, Version.NONE, new Document(1, "brief", expiry)).current();
      assertThat(before.get(KEY)).isPresent();
      assertThat(after.get(KEY)).isEmpty();
      assertThat(after.query(KEY.collection(), "", "", 10)).isEmpty();
      assertThat(after.compareAndSet(KEY, version, text("late")))
          .isEqualTo(new Outcome(false, Version.NONE));
      assertThat(after.compareAndSet(KEY, Version.NONE, text("new")).applied()).isTrue();
    }
  }

  @Test
  void aQueryPagesByIdWithinALiteralPrefix() {
    try (DocumentStore store = at(NOW)) {
      for (String id : List.of("a_/3", "ab/1", "a_/1", "A_/1", "a_/é", "a_/2", "b")) {
        store.compareAndSet(new DocumentKey("notes", id), Version.NONE, text(id));
      }
      assertThat(store.query("notes", "a_/", "", 2))
          .extracting(found -> found.key().id())
          .containsExactly("a_/1", "a_/2");
      assertThat(store.query("notes", "a_/", "a_/2", 9))
          .extracting(found -> found.key().id())
          .containsExactly("a_/3", "a_/é");
    }
  }

  @RepeatedTest(10)
  void manyConnectionsMayBeTheFirst() {
    List<Outcome> outcomes =
        Concurrently.run(
            8,
            writer -> {
              try (DocumentStore own = at(NOW)) {
                return own.compareAndSet(KEY, Version.NONE, text("by " + writer));
              }
            });
    assertThat(outcomes).filteredOn(Outcome::applied).hasSize(1);
  }

  @Test
  void idsSortByCodePointAndAreNeverPatternsOrOperators() {
    List<String> ids = List.of("$gt", ".*", "10", "9", "Z", "a", "a\0b", "é", "\uffee", "🌬");
    try (DocumentStore store = at(NOW)) {
      for (int i = ids.size() - 1; i >= 0; i--) {
        store.compareAndSet(new DocumentKey("notes", ids.get(i)), Version.NONE, text("$body"));
      }
      assertThat(store.query("notes", "", "", 99))
          .extracting(found -> found.key().id())
          .isEqualTo(ids);
      assertThat(store.query("notes", ".*", "", 99)).hasSize(1);
      assertThat(store.query("notes", "", "", 0)).isEmpty();
    }
  }

  @Test
  void aDocumentOfSeveralLargestSpecsIsLikeAnyOther() {
    Document large = text(LARGE);
    try (DocumentStore store = at(NOW)) {
      Version version = store.compareAndSet(KEY, Version.NONE, large).current();
      assertThat(store.compareAndSet(KEY, Version.NONE, text(LARGE + "!")).applied()).isFalse();
      // Compared apart, so that a failure does not print it.
      List<Stored> found = store.query(KEY.collection(), "", "", 10);
      assertThat(found.equals(List.of(new Stored(KEY, version, large)))).isTrue();
      assertThat(store.versions()).isEqualTo(Map.of(KEY, version));
      assertThat(store.delete(KEY, version).applied()).isTrue();
      assertThat(store.get(KEY).isPresent()).isFalse();
    }
  }

  @Test
  void theListingHasEveryLiveDocumentOfEveryCollection() {
    DocumentKey other = new DocumentKey("ai_notes", "first");
    try (DocumentStore store = at(NOW)) {
      assertThat(store.versions()).isEmpty();
      Version one = store.compareAndSet(KEY, Version.NONE, text("one")).current();
      Version two = store.compareAndSet(other, Version.NONE, text("two")).current();
      store.compareAndSet(new DocumentKey("notes", "old"), Version.NONE, new Document(1, "", NOW));
      assertThat(store.versions()).isEqualTo(Map.of(KEY, one, other, two));
    }
  }

  @Test
  void oneOfManyCreatorsWins() {
    try (DocumentStore store = at(NOW)) {
      List<Outcome> outcomes =
          Concurrently.run(12, writer -> store.compareAndSet(KEY, Version.NONE, text("" + writer)));
      assertThat(outcomes).filteredOn(Outcome::applied).hasSize(1);
      assertThat(outcomes)
          .extracting(Outcome::current)
          .containsOnly(store.get(KEY).orElseThrow().version());
    }
  }

  @Test
  void oneOfManyWritersWins() {
    try (DocumentStore store = at(NOW)) {
      Version base = store.compareAndSet(KEY, Version.NONE, text("base")).current();
      List<Outcome> outcomes =
          Concurrently.run(
              12,
              writer -> {
                try (DocumentStore own = at(NOW)) {
                  return own.compareAndSet(KEY, base, text("by " + writer));
                }
              });
      Version winner = store.get(KEY).orElseThrow().version();
      assertThat(outcomes).filteredOn(Outcome::applied).hasSize(1);
      assertThat(outcomes).extracting(Outcome::current).containsOnly(winner);
    }
  }
}
