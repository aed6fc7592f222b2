package io.autoair.runtime.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Projections.include;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.client.MongoCollection;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonValue;

/**
 * Bodies too large for one MongoDB document. Their parts are written first and never changed; the
 * head, which lists them, then makes them visible at once.
 *
 * <p>Parts lie in their head's collection, so one grant covers both. Their ids are objects, which
 * no query for text ids meets.
 */
record MongoParts(MongoCollection<BsonDocument> collection) {
  static final int PART_BYTES = 8 << 20;
  static final String PARTS = "parts";

  /** No write is under way for this long, whatever the difference between hosts' clocks. */
  private static final Duration ABANDONED = Duration.ofDays(1);

  /** Writes the parts, which expire with {@code head}, and lists them in it. */
  void write(BsonDocument head, byte[] body, Instant now) {
    BsonArray ids = new BsonArray();
    for (int start = 0; start < body.length; start += PART_BYTES) {
      BsonDocument id =
          new BsonDocument("of", head.get(MongoStore.ID))
              .append(MongoStore.VERSION, head.get(MongoStore.VERSION))
              .append("start", new BsonInt32(start))
              .append("written", new BsonDateTime(now.toEpochMilli()));
      byte[] bytes = Arrays.copyOfRange(body, start, Math.min(start + PART_BYTES, body.length));
      BsonDocument part =
          new BsonDocument(MongoStore.ID, id).append("bytes", new BsonBinary(bytes));
      if (head.containsKey(MongoStore.EXPIRES_AT)) {
        part.append(MongoStore.EXPIRES_AT, head.get(MongoStore.EXPIRES_AT));
      }
      collection.insertOne(part);
      ids.add(id);
    }
    head.append(PARTS, ids);
  }

  /** Empty when a part is gone, as it is once its head was replaced. */
  Optional<String> read(BsonDocument head) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (BsonValue id : head.getArray(PARTS)) {
      BsonDocument part = collection.find(eq(id)).first();
      if (part == null) {
        return Optional.empty();
      }
      body.writeBytes(part.getBinary("bytes").getData());
    }
    return Optional.of(body.toString(UTF_8));
  }

  void remove(BsonDocument head) {
    collection.deleteMany(in(MongoStore.ID, head.getArray(PARTS)));
  }

  /** Removes the parts that a writer who died left without a head. */
  void sweep(Instant now) {
    long cutoff = now.minus(ABANDONED).toEpochMilli();
    for (BsonDocument part :
        collection
            .find(gte(MongoStore.ID, new BsonDocument()))
            .projection(include(MongoStore.ID))
            .into(new ArrayList<>())) {
      BsonDocument id = part.getDocument(MongoStore.ID);
      if (id.getDateTime("written").getValue() < cutoff
          && collection.countDocuments(and(eq(id.get("of")), in(PARTS, List.of(id)))) == 0) {
        collection.deleteOne(eq(id));
      }
    }
  }
}
