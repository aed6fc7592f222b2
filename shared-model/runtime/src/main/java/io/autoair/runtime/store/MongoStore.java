package io.autoair.runtime.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Filters.not;
import static com.mongodb.client.model.Projections.include;
import static com.mongodb.client.model.Sorts.ascending;
import static io.autoair.runtime.store.MongoParts.PARTS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoException;
import com.mongodb.MongoServerException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.FindOneAndDeleteOptions;
import com.mongodb.client.model.FindOneAndReplaceOptions;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The store of many hosts. Each of our collections is a MongoDB collection of the same name, and a
 * call touches no other, so MongoDB's grants can keep services apart.
 */
final class MongoStore implements DocumentStore {
  static final String ID = "_id";
  static final String VERSION = "version";
  static final String EXPIRES_AT = "expires_at";
  private static final String FORMAT = "format";
  private static final String BODY = "body";

  private final MongoConnection connection;
  private final Clock clock;
  private final Set<String> indexed = ConcurrentHashMap.newKeySet();

  MongoStore(String place, String url, Clock clock) {
    this.connection = new MongoConnection(place, url);
    this.clock = clock;
  }

  @Override
  public Optional<Stored> get(DocumentKey key) {
    return select(key.collection(), eq(key.id()), 1).stream().findFirst();
  }

  @Override
  public List<Stored> query(String collection, String prefix, String afterId, int limit) {
    Bson range = and(gte(ID, prefix), lt(ID, prefix + LAST_CHARACTER), gt(ID, afterId));
    return limit == 0 ? List.of() : select(collection, range, limit); // To MongoDB, 0 means all.
  }

  @Override
  public Map<DocumentKey, Version> versions() {
    Map<DocumentKey, Version> versions = new LinkedHashMap<>();
    for (String name : connection.run(it -> it.listCollectionNames().into(new TreeSet<>()))) {
      if (!name.startsWith("system.")) {
        Bson ours = and(gte(ID, ""), exists(VERSION), exists(FORMAT), live());
        in(name, it -> it.find(ours).projection(include(VERSION)).into(new ArrayList<>()))
            .forEach(head -> versions.put(key(name, head), version(head)));
      }
    }
    return versions;
  }

  @Override
  public Outcome compareAndSet(DocumentKey key, Version expected, Document document) {
    return in(
        key.collection(),
        collection -> {
          BsonDocument head = prepare(collection, key, document);
          boolean applied = replace(collection, key, expected, head);
          if (!applied) {
            discard(collection, head);
          }
          return applied ? new Outcome(true, version(head)) : lost(collection, key);
        });
  }

  @Override
  public Outcome delete(DocumentKey key, Version expected) {
    return in(
        key.collection(),
        collection -> {
          BsonDocument old =
              collection.findOneAndDelete(
                  at(key, expected), new FindOneAndDeleteOptions().projection(include(PARTS)));
          discard(collection, old);
          return old == null ? lost(collection, key) : new Outcome(true, Version.NONE);
        });
  }

  @Override
  public void close() {
    connection.close();
  }

  /** Writes whatever must be there before the head is, and returns the head. */
  private BsonDocument prepare(
      MongoCollection<BsonDocument> collection, DocumentKey key, Document document) {
    BsonDocument head =
        new BsonDocument(ID, new BsonString(key.id()))
            .append(VERSION, new BsonString(UUID.randomUUID().toString()))
            .append(FORMAT, new BsonInt32(document.format()));
    if (document.expiresAt() != null) {
      head.append(EXPIRES_AT, new BsonDateTime(document.expiresAt().toEpochMilli()));
      if (!indexed.contains(key.collection())) {
        // Our clock decides what has expired. The server frees it later, in case its own is fast.
        collection.createIndex(
            Indexes.ascending(EXPIRES_AT),
            new IndexOptions().sparse(true).expireAfter(1L, TimeUnit.HOURS));
        indexed.add(key.collection());
      }
    }
    byte[] body = document.body().getBytes(UTF_8);
    if (body.length <= MongoParts.PART_BYTES) {
      return head.append(BODY, new BsonString(new String(body, UTF_8)));
    }
    MongoParts parts = new MongoParts(collection);
    parts.sweep(clock.instant());
    parts.write(head, body, clock.instant());
    return head;
  }

  private boolean replace(
      MongoCollection<BsonDocument> collection,
      DocumentKey key,
      Version expected,
      BsonDocument head) {
    boolean isNew = expected.equals(Version.NONE);
    try {
      // A new document takes the place of an expired one, and collides with a live one.
      BsonDocument old =
          collection.findOneAndReplace(
              isNew ? and(eq(key.id()), expired()) : at(key, expected),
              head,
              new FindOneAndReplaceOptions().upsert(isNew).projection(include(PARTS)));
      discard(collection, old);
      return isNew || old != null;
    } catch (MongoServerException e) {
      if (ErrorCategory.fromErrorCode(e.getCode()) == ErrorCategory.DUPLICATE_KEY) {
        return false;
      }
      throw e;
    }
  }

  private static void discard(
      MongoCollection<BsonDocument> collection, @Nullable BsonDocument head) {
    try {
      if (head != null && head.containsKey(PARTS)) {
        new MongoParts(collection).remove(head);
      }
    } catch (MongoException e) {
      // The write's outcome is settled, and its caller must hear it.
      System.getLogger(MongoStore.class.getName()).log(Level.DEBUG, "Parts await a sweep", e);
    }
  }

  private Outcome lost(MongoCollection<BsonDocument> collection, DocumentKey key) {
    return new Outcome(false, current(collection, key));
  }

  private Version current(MongoCollection<BsonDocument> collection, DocumentKey key) {
    BsonDocument head =
        collection.find(and(eq(key.id()), live())).projection(include(VERSION)).first();
    return head == null ? Version.NONE : version(head);
  }

  private List<Stored> select(String name, Bson filter, int limit) {
    return in(
        name,
        collection -> {
          var heads = collection.find(and(filter, live())).sort(ascending(ID)).limit(limit);
          List<Stored> found = new ArrayList<>();
          while (!readAll(collection, heads.into(new ArrayList<>()), found)) {
            found.clear();
          }
          return found;
        });
  }

  /** False when a writer replaced a document between the reads of its head and of its parts. */
  private boolean readAll(
      MongoCollection<BsonDocument> collection, List<BsonDocument> heads, List<Stored> found) {
    for (BsonDocument head : heads) {
      DocumentKey key = key(collection.getNamespace().getCollectionName(), head);
      Optional<String> body =
          head.containsKey(PARTS)
              ? new MongoParts(collection).read(head)
              : Optional.of(head.getString(BODY).getValue());
      if (body.isEmpty()) {
        if (current(collection, key).equals(version(head))) {
          throw connection.failure(key + " has lost a part; restore it from a backup", null);
        }
        return false;
      }
      Instant expiry =
          head.containsKey(EXPIRES_AT)
              ? Instant.ofEpochMilli(head.getDateTime(EXPIRES_AT).getValue())
              : null;
      int format = head.getNumber(FORMAT).intValue();
      found.add(new Stored(key, version(head), new Document(format, body.get(), expiry)));
    }
    return true;
  }

  private <T> T in(String name, Function<MongoCollection<BsonDocument>, T> work) {
    return connection.run(database -> work.apply(database.getCollection(name, BsonDocument.class)));
  }

  private Bson at(DocumentKey key, Version version) {
    return and(eq(key.id()), eq(VERSION, version.token()), live());
  }

  private Bson live() {
    return not(expired());
  }

  private Bson expired() {
    return lte(EXPIRES_AT, new BsonDateTime(clock.millis()));
  }

  private static DocumentKey key(String collection, BsonDocument head) {
    return new DocumentKey(collection, head.getString(ID).getValue());
  }

  private static Version version(BsonDocument head) {
    return new Version(head.getString(VERSION).getValue());
  }
}
