package io.autoair.runtime.store;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.connection.ServerDescription;
import io.autoair.runtime.Product;
import io.autoair.runtime.configuration.ConfigurationException;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** The way to one MongoDB database: opened at first use, durable, and silent about its password. */
final class MongoConnection implements AutoCloseable {
  private static final int UNAUTHORIZED = 13;
  private static final int CONNECT_SECONDS = 2;
  private static final int ANSWER_SECONDS = 20;

  private final String place;
  private final String url;
  private @Nullable MongoClient client;
  private String name = Product.NAME;

  /** Checks {@code url}, which the user gave at {@code place}. */
  MongoConnection(String place, String url) {
    this.place = place;
    this.url = url;
    // Parsing the other form asks the DNS, whose outage must not stop start-up.
    if (url.startsWith("mongodb://")) {
      parse();
    }
  }

  <T> T run(Function<MongoDatabase, T> work) {
    try {
      return work.apply(database());
    } catch (MongoException e) {
      throw failure(explain(e), e);
    }
  }

  StoreException failure(String problem, @Nullable Throwable cause) {
    String address = url.replaceFirst("(?s)\\?.*", "").replaceFirst("(?s)//.*@", "//");
    return new StoreException("the store " + address + " cannot be used (" + problem + ")", cause);
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.close();
    }
    client = null;
  }

  /**
   * A server with no replica set acknowledges a majority write before its journal is flushed, even
   * when told to wait for the journal. Asked for one copy, which is all that it has, it does wait.
   */
  private MongoDatabase database() {
    MongoClient open = client();
    MongoDatabase database = open.getDatabase(name);
    if (servers(open).noneMatch(ServerDescription::isOk)) {
      database.runCommand(BsonDocument.parse("{ping: 1}")); // Waits until the server is known.
    }
    boolean alone = servers(open).anyMatch(ServerDescription::isStandAlone);
    return alone ? database.withWriteConcern(WriteConcern.JOURNALED.withW(1)) : database;
  }

  private static Stream<ServerDescription> servers(MongoClient client) {
    return client.getClusterDescription().getServerDescriptions().stream();
  }

  private synchronized MongoClient client() {
    if (client == null) {
      ConnectionString parsed = parse();
      name = Objects.requireNonNullElse(parsed.getDatabase(), name);
      // The URL may change what comes before it, and nothing that comes after.
      client =
          MongoClients.create(
              MongoClientSettings.builder()
                  .applicationName(Product.NAME)
                  .applyToClusterSettings(it -> it.serverSelectionTimeout(CONNECT_SECONDS, SECONDS))
                  .applyToConnectionPoolSettings(it -> it.maxWaitTime(ANSWER_SECONDS, SECONDS))
                  .applyToSocketSettings(
                      it ->
                          it.connectTimeout(CONNECT_SECONDS, SECONDS)
                              .readTimeout(ANSWER_SECONDS, SECONDS))
                  .applyConnectionString(parsed)
                  .writeConcern(WriteConcern.MAJORITY.withJournal(true))
                  .readConcern(ReadConcern.MAJORITY)
                  .readPreference(ReadPreference.primary())
                  .build());
    }
    return client;
  }

  /** The driver's own message is dropped, since it quotes pieces of a password that it misread. */
  private ConnectionString parse() {
    // Past the hosts, an @ ends a password with a bare / or ?, which would be taken for a host.
    if (url.matches("(?s)[^/]*//[^/?@]*[/?].*@.*")) {
      throw malformed();
    }
    try {
      ConnectionString parsed = new ConnectionString(url);
      if (parsed.getCollection() != null) {
        throw new ConfigurationException(
            place + ": the name of a MongoDB database cannot have a dot; use another");
      }
      return parsed;
    } catch (IllegalArgumentException e) {
      throw malformed();
    }
  }

  private ConfigurationException malformed() {
    return new ConfigurationException(
        place
            + ": not a valid MongoDB URL; write mongodb://USER:PASSWORD@HOST:PORT/DATABASE?OPTIONS,"
            + " with each of : / ? # [ ] @ % in the user and the password percent-encoded");
  }

  private static String explain(MongoException e) {
    if (e instanceof MongoSecurityException) {
      return "MongoDB refused the user or the password; check them, and authSource";
    } else if (e instanceof MongoTimeoutException || e instanceof MongoSocketException) {
      return "MongoDB does not answer; check that it runs, and its address and tls option";
    } else if (e instanceof MongoCommandException refused) {
      // The rest of this message repeats the command, with whatever it would have stored.
      return refused.getErrorCode() == UNAUTHORIZED
          ? "MongoDB does not allow this; give the URL a user with access to the collection"
          : refused.getErrorMessage();
    }
    return String.valueOf(e.getMessage());
  }
}
