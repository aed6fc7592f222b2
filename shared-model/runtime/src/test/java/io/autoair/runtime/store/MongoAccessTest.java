package io.autoair.runtime.store;

import static io.autoair.runtime.store.DocumentStoreContract.KEY;
import static io.autoair.runtime.store.DocumentStoreContract.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import io.autoair.runtime.configuration.ConfigurationException;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.testing.Folders;
import io.autoair.testing.LocalMongod;
import io.autoair.testing.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;

/** URLs and credentials. */
class MongoAccessTest {
  @Test
  void theManualsRoleReachesDraftsAndTheAiCollectionsAndNothingElse() throws IOException {
    String manual = Files.readString(Project.root().resolve("docs/storage.md"));
    String role = manual.split("db.runCommand\\(", 2)[1].split("\\)\n", 2)[0];
    try (LocalMongod mongod = LocalMongod.start("--auth")) {
      run(
          "mongodb://" + mongod.address(),
          "admin",
          "{createUser: 'root', pwd: 'root', roles: ['root']}");
      String root = "mongodb://root:root@" + mongod.address();
      run(root, "autoair", role);
      run(root, "autoair", "{createUser: 'ai', pwd: 'tr/out@9', roles: ['autoair-ai']}");

      try (DocumentStore store = open("ai:tr%2Fout%409@" + mongod.address() + "/autoair")) {
        Document large =
            new Document(1, "x".repeat(MongoParts.PART_BYTES + 1), Instant.now().plusSeconds(600));
        for (String collection : collectionsOfTheAiService()) {
          assertThat(role).as("the role in docs/storage.md").contains(collection);
          DocumentKey key = new DocumentKey(collection, "one");
          Version first = store.compareAndSet(key, Version.NONE, large).current();
          Version second = store.compareAndSet(key, first, text("small")).current();
          assertThat(store.query(collection, "", "", 9)).hasSize(1);
          assertThat(store.delete(key, second).applied()).isTrue();
        }
        assertThatThrownBy(() -> store.get(KEY)).hasMessageContaining("does not allow");
        assertThatThrownBy(() -> store.compareAndSet(KEY, Version.NONE, text("one")))
            .hasMessageContaining("does not allow");
        // A backup with these credentials fails, rather than leaving collections out.
        assertThatThrownBy(store::versions).hasMessageContaining("does not allow");
      }

      try (DocumentStore store = open("ai:halibut@" + mongod.address() + "/autoair")) {
        assertThat(trace(catchThrowable(() -> store.get(KEY))))
            .contains(mongod.address(), "refused the user or the password")
            .doesNotContain("halibut");
      }
    }
  }

  @Test
  void aMalformedUrlIsRefusedWithoutBeingRepeated() {
    for (String password :
        List.of("hali@but", "hali:but", "hali/but", "1/hali", "hali?b", "hali%")) {
      Throwable refusal = catchThrowable(() -> open("user:" + password + "@127.0.0.1"));
      assertThat(refusal).isInstanceOf(ConfigurationException.class);
      assertThat(trace(refusal)).contains("storage.url", "percent-encoded").doesNotContain("hali");
    }
  }

  @Test
  void aSlipInAUrlNeverLeadsToAnotherStore() {
    assertThatThrownBy(() -> open("127.0.0.1/autoair.prod")).hasMessageContaining("dot");
    assertThat(List.of("user:halibut@host/db", "mongo://host", "mongodb:host", "s3://bucket/key"))
        .allMatch(Stores::isUrl);
    assertThat(List.of("backup-12:30.db", "/srv/a:b@c", "~/memory")).noneMatch(Stores::isUrl);
  }

  private static Set<String> collectionsOfTheAiService() throws IOException {
    Set<String> names = new TreeSet<>(List.of("drafts", "ai_audit"));
    Pattern literal = Pattern.compile("\"(ai_[a-z_]+)\"");
    for (String source :
        Folders.texts(Project.root().resolve("ai-service/core/src/main/java")).values()) {
      literal.matcher(source).results().forEach(match -> names.add(match.group(1)));
    }
    assertThat(names).contains("ai_memories");
    return names;
  }

  private static DocumentStore open(String rest) {
    return Stores.at("storage.url", "mongodb://" + rest, Clock.systemUTC());
  }

  private static void run(String url, String database, String command) {
    try (MongoClient client = MongoClients.create(url)) {
      client.getDatabase(database).runCommand(BsonDocument.parse(command));
    }
  }

  /** Everything that a log would show of it. */
  static String trace(Throwable fault) {
    StringWriter text = new StringWriter();
    fault.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
