package io.autoair.runtime.store;

import static com.mongodb.client.model.Filters.exists;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.testing.Concurrently;
import io.autoair.testing.LocalMongod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.bson.BsonDocument;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MongoStoreTest extends DocumentStoreContract {
  private static final String TWO_PARTS = "x".repeat(MongoParts.PART_BYTES + 1);

  private final String url = LocalMongod.shared().newDatabaseUrl();
  private final MongoClient client = MongoClients.create(url);
  private final MongoDatabase database =
      client.getDatabase(new ConnectionString(url).getDatabase());
  private final MongoCollection<BsonDocument> notes =
      database.getCollection(KEY.collection(), BsonDocument.class);

  @Override
  DocumentStore connect(Clock clock) {
    // Options that would weaken the store, and must not.
    return Stores.at("url", url + "?w=0&journal=false&readPreference=secondary", clock);
  }

  @AfterEach
  void disconnect() {
    client.close();
  }

  @Test
  void aWriteToALoneServerWaitsForItsJournalWhateverTheUrlSays() {
    String pause = "{configureFailPoint: 'pauseJournalFlusherBeforeFlush', mode: '%s'}";
    try (DocumentStore store = at(NOW)) {
      Version first = store.compareAndSet(KEY, Version.NONE, text("one")).current();
      admin(client, pause.formatted("alwaysOn"));
      var write = CompletableFuture.supplyAsync(() -> store.compareAndSet(KEY, first, text("two")));
      try {
        assertThatThrownBy(() -> write.get(500, TimeUnit.MILLISECONDS))
            .isInstanceOf(TimeoutException.class);
      } finally {
        admin(client, pause.formatted("off"));
      }
      assertThat(write.join().applied()).isTrue();
    }
  }

  @Test
  void aWriteToAReplicaSetWaitsForAMajority() throws InterruptedException {
    try (LocalMongod mongod = LocalMongod.start("--replSet=one", "--profile=2");
        MongoClient direct = MongoClients.create("mongodb://" + mongod.address())) {
      String members = "[{_id: 0, host: '" + mongod.address() + "'}]";
      admin(direct, "{replSetInitiate: {_id: 'one', members: " + members + "}}");
      while (!admin(direct, "{hello: 1}").getBoolean("isWritablePrimary").getValue()) {
        Thread.sleep(50);
      }
      String weak = "mongodb://" + mongod.address() + "/?replicaSet=one&w=1";
      try (DocumentStore store = Stores.at("url", weak, Clock.systemUTC())) {
        store.compareAndSet(KEY, Version.NONE, text("one"));
      }
      BsonDocument write =
          direct
              .getDatabase("autoair")
              .getCollection("system.profile", BsonDocument.class)
              .find(exists("command.findAndModify"))
              .first();
      assertThat(write.getDocument("command").get("writeConcern"))
          .isEqualTo(BsonDocument.parse("{w: 'majority', j: true}"));
    }
  }

  private static BsonDocument admin(MongoClient client, String command) {
    return client.getDatabase("admin").runCommand(BsonDocument.parse(command), BsonDocument.class);
  }

  @Test
  void theServerIsToldToFreeExpiredDocumentsAndTheirParts() {
    try (DocumentStore store = at(NOW)) {
      store.compareAndSet(KEY, Version.NONE, new Document(1, TWO_PARTS, NOW.plusSeconds(1)));
    }
    assertThat(notes.countDocuments(exists("expires_at"))).isEqualTo(3);
    assertThat(notes.listIndexes().into(new ArrayList<>()))
        .anyMatch(
            index ->
                index.containsKey("expireAfterSeconds")
                    && index.getString("name").equals("expires_at_1"));
  }

  @Test
  void partsGoWithTheirHead() {
    try (DocumentStore store = at(NOW)) {
      Version first = store.compareAndSet(KEY, Version.NONE, text(TWO_PARTS)).current();
      Version second = store.compareAndSet(KEY, first, text(TWO_PARTS)).current();
      store.compareAndSet(KEY, first, text(TWO_PARTS));
      assertThat(notes.countDocuments()).isEqualTo(3);
      store.delete(KEY, second);
      assertThat(notes.countDocuments()).isZero();
    }
  }

  @Test
  void partsWithNoHeadAreSweptOnceNoWriterCanStillWantThem() {
    try (DocumentStore store = at(NOW);
        DocumentStore later = at(NOW.plus(Duration.ofDays(2)))) {
      store.compareAndSet(KEY, Version.NONE, text(TWO_PARTS));
      notes.deleteOne(exists("parts"));
      store.compareAndSet(KEY, Version.NONE, text(TWO_PARTS));
      assertThat(notes.countDocuments()).isEqualTo(2 + 3);
      later.compareAndSet(new DocumentKey("notes", "next"), Version.NONE, text(TWO_PARTS));
      assertThat(notes.countDocuments()).isEqualTo(3 + 3);
      assertThat(later.get(KEY).orElseThrow().document().body().equals(TWO_PARTS)).isTrue();
    }
  }

  @Test
  void aLostPartIsAnErrorAndNeverAShorterBody() {
    try (DocumentStore store = at(NOW)) {
      store.compareAndSet(KEY, Version.NONE, text(TWO_PARTS));
      notes.deleteOne(exists("bytes"));
      assertThatThrownBy(() -> store.get(KEY)).hasMessageContainingAll("first", "lost a part");
    }
  }

  @Test
  void aReaderOfALargeDocumentSeesOneWholeVersion() {
    AtomicBoolean writing = new AtomicBoolean(true);
    try (DocumentStore store = at(NOW)) {
      Version first = store.compareAndSet(KEY, Version.NONE, text("0" + TWO_PARTS + "0")).current();
      Concurrently.run(
          2,
          role -> {
            if (role == 0) {
              try {
                Version version = first;
                for (int i = 1; i < 6; i++) {
                  version = store.compareAndSet(KEY, version, text(i + TWO_PARTS + i)).current();
                }
              } finally {
                writing.set(false);
              }
            }
            while (writing.get()) {
              String body = store.get(KEY).orElseThrow().document().body();
              assertThat(body.charAt(TWO_PARTS.length() + 1)).isEqualTo(body.charAt(0));
            }
            return role;
          });
    }
  }

  @Test
  void aCollectionOfFormatOneOpens() throws IOException {
    for (String line : Files.readAllLines(Path.of("src/test/formats/mongodb-1/notes.jsonl"))) {
      notes.insertOne(BsonDocument.parse(line));
    }
    try (DocumentStore store = at(NOW)) {
      assertThat(store.query("notes", "", "", 9))
          .extracting(DocumentStore.Stored::document)
          .containsExactly(new Document(1, "whole", NOW.plusSeconds(60)), text("in parts"));
    }
  }
}
