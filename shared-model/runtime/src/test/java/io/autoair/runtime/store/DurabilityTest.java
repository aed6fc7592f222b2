package io.autoair.runtime.store;

import static io.autoair.runtime.store.DocumentStoreContract.KEY;
import static io.autoair.runtime.store.DocumentStoreContract.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.testing.Concurrently;
import io.autoair.testing.LocalMongod;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills writers and servers in the midst of writes, then looks for all that was acknowledged. */
@Timeout(600)
class DurabilityTest {
  /** A process that writes to each store of its arguments, and prints what was acknowledged. */
  static final class Writer {
    public static void main(String[] arguments) {
      for (int i = 1; i < arguments.length; i++) {
        DocumentStore store = open(arguments[i]);
        String prefix = i + "/" + arguments[0] + "/";
        Thread thread = new Thread(() -> writeForever(store, prefix, System.out::println));
        thread.setUncaughtExceptionHandler(
            (unused, fault) -> {
              System.err.println(MongoAccessTest.trace(fault));
              System.exit(1);
            });
        thread.start();
      }
    }
  }

  @Test
  void twentyKillsOfAWriterLoseNothingOnEitherStore(@TempDir Path folder) {
    String sqlite = Stores.urlInFolder(folder);
    String mongo = LocalMongod.shared().newDatabaseUrl();
    List<String> acknowledged = new CopyOnWriteArrayList<>();
    for (int round = 0; round < 20; round += 2) {
      int first = round;
      Concurrently.run(2, i -> acknowledged.addAll(writeUntilKilled(first + i, sqlite, mongo)));
    }
    assertHolds(sqlite, acknowledged.stream().filter(id -> id.startsWith("1/")).toList());
    assertHolds(mongo, acknowledged.stream().filter(id -> id.startsWith("2/")).toList());
  }

  @Test
  void killsOfTheServerLoseNothingAndTheStoreRecoversUnaided() throws Exception {
    List<String> acknowledged = new CopyOnWriteArrayList<>();
    try (LocalMongod mongod = LocalMongod.start()) {
      String url = mongod.newDatabaseUrl();
      try (DocumentStore store = open(url)) {
        for (int round = 0; round < 3; round++) {
          String prefix = round + "/";
          int enough = acknowledged.size() + 20;
          var writer =
              CompletableFuture.supplyAsync(
                  () -> catchThrowable(() -> writeForever(store, prefix, acknowledged::add)));
          while (acknowledged.size() < enough && !writer.isDone()) {
            Thread.sleep(5);
          }
          mongod.kill();
          assertThat(writer.get()).isInstanceOf(StoreException.class);
          assertThat(acknowledged).hasSizeGreaterThanOrEqualTo(enough);
          if (round == 0) {
            try (DocumentStore other = open(url.replace("//", "//user:halibut@"))) {
              assertThat(MongoAccessTest.trace(catchThrowable(() -> other.get(KEY))))
                  .contains(mongod.address(), "does not answer")
                  .doesNotContain("halibut");
            }
          }
          mongod.restart();
        }
      }
      assertHolds(url, acknowledged);
    }
  }

  private static List<String> writeUntilKilled(int round, String sqlite, String mongo) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                // A killed process leaves SQLite's unpacked library behind.
                "-Djava.io.tmpdir=" + Stores.file(sqlite).orElseThrow().getParent(),
                Writer.class.getName(),
                "" + round,
                sqlite,
                mongo)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    try {
      Process writer = builder.start();
      try (BufferedReader lines = writer.inputReader(StandardCharsets.UTF_8)) {
        List<String> ids = new ArrayList<>();
        int storesUnderWay = 0;
        for (String id = lines.readLine(); id != null; id = lines.readLine()) {
          ids.add(id);
          if (id.endsWith("/" + round) && ++storesUnderWay == 2) {
            writer.toHandle().destroyForcibly(); // Leaves the pipe open, with its last lines.
          }
        }
        assertThat(writer.onExit().join().exitValue()).isEqualTo(128 + 9);
        return ids;
      } finally {
        writer.destroyForcibly();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void writeForever(DocumentStore store, String prefix, Consumer<String> done) {
    for (int i = 0; ; i++) {
      String id = prefix + i;
      if (store.compareAndSet(new DocumentKey("notes", id), Version.NONE, text(id)).applied()) {
        done.accept(id);
      }
    }
  }

  private static void assertHolds(String url, List<String> ids) {
    try (DocumentStore store = open(url)) {
      List<Stored> all = store.query("notes", "", "", Integer.MAX_VALUE);
      assertThat(ids).hasSizeGreaterThanOrEqualTo(20);
      assertThat(all).allMatch(stored -> stored.document().body().equals(stored.key().id()));
      List<String> lost = new ArrayList<>(ids);
      all.forEach(stored -> lost.remove(stored.key().id()));
      assertThat(lost).isEmpty();
    }
  }

  private static DocumentStore open(String url) {
    return Stores.at("url", url, Clock.systemUTC());
  }
}
