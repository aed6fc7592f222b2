package io.autoair.runtime.store;

import static io.autoair.runtime.store.DocumentStoreContract.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.runtime.store.StoreCopy.Conflict;
import io.autoair.runtime.store.StoreCopy.Copied;
import io.autoair.runtime.store.StoreCopy.Fate;
import io.autoair.testing.LocalMongod;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreCopyTest {
  private static final DocumentKey A = new DocumentKey("drafts", "a");
  private static final DocumentKey B = new DocumentKey("notes", "b");
  private static final DocumentKey C = new DocumentKey("notes", "c");

  @TempDir Path folder;
  private DocumentStore laptop;
  private DocumentStore server;

  @BeforeEach
  void fillTheLaptop() {
    server = Stores.at("url", LocalMongod.shared().newDatabaseUrl(), Clock.systemUTC());
    laptop = new SqliteStore(folder.resolve("laptop.db"), Clock.systemUTC());
    put(laptop, A, new Document(3, "{\"$a\": \"🌬\"}", Instant.parse("2999-01-01T00:00:00Z")));
    put(laptop, B, text("b"));
  }

  @AfterEach
  void close() {
    List.of(laptop, server).forEach(DocumentStore::close);
  }

  @Test
  void thereAndBackKeepsEverythingAndASecondRunWritesNothing() {
    assertThat(copy(laptop, server, false))
        .isEqualTo(new Copied(Map.of(A, Fate.COPIED, B, Fate.COPIED), true, 0));
    Map<DocumentKey, Version> written = server.versions();
    assertThat(copy(laptop, server, false))
        .isEqualTo(new Copied(Map.of(A, Fate.ALREADY_THERE, B, Fate.ALREADY_THERE), true, 0));
    assertThat(server.versions()).isEqualTo(written);
    try (DocumentStore backup = new SqliteStore(folder.resolve("backup.db"), Clock.systemUTC())) {
      copy(server, backup, false);
      assertThat(contents(backup)).isEqualTo(contents(laptop));
    }
  }

  @Test
  void differentDataStopsTheCopyBeforeItsFirstWriteUnlessItMayBeOverwritten() {
    put(server, B, text("theirs"));
    put(server, C, text("theirs too"));
    Map<DocumentKey, Version> before = server.versions();
    assertThat(copy(laptop, server, false)).isEqualTo(new Conflict(List.of(B), 0));
    assertThat(server.versions()).isEqualTo(before);
    assertThat(copy(laptop, server, true))
        .isEqualTo(new Copied(Map.of(A, Fate.COPIED, B, Fate.REPLACED), true, 1));
    assertThat(contents(server)).containsEntry(B, text("b")).containsEntry(C, text("theirs too"));
  }

  @Test
  void whatChangesInTheSourceMeanwhileIsCaughtUp() {
    AtomicBoolean once = new AtomicBoolean(true);
    StoreCopy.Result result =
        new StoreCopy(laptop, server, false)
            .run(
                done -> {
                  if (done == 2 && once.getAndSet(false)) {
                    laptop.delete(A, laptop.versions().get(A));
                    put(laptop, B, text("changed"));
                    put(laptop, C, text("new"));
                  }
                });
    assertThat(result).isEqualTo(new Copied(Map.of(B, Fate.COPIED, C, Fate.COPIED), true, 0));
    assertThat(contents(server)).isEqualTo(contents(laptop));
  }

  @Test
  void aSourceThatNeverRestsIsReported() {
    StoreCopy.Result result =
        new StoreCopy(laptop, server, false)
            .run(done -> put(laptop, A, text(UUID.randomUUID().toString())));
    assertThat(((Copied) result).consistent()).isFalse();
  }

  @Test
  void whatOthersWriteToTheTargetMeanwhileIsKept() {
    assertThat(new StoreCopy(laptop, server, false).run(done -> put(server, B, text("theirs"))))
        .isEqualTo(new Conflict(List.of(B), 1));
    assertThat(contents(server)).containsEntry(B, text("theirs"));
  }

  private static StoreCopy.Result copy(DocumentStore from, DocumentStore to, boolean overwrite) {
    return new StoreCopy(from, to, overwrite).run(done -> {});
  }

  private static void put(DocumentStore store, DocumentKey key, Document document) {
    store.compareAndSet(key, store.get(key).map(Stored::version).orElse(Version.NONE), document);
  }

  private static Map<DocumentKey, Document> contents(DocumentStore store) {
    Map<DocumentKey, Document> all = new HashMap<>();
    store.versions().keySet().forEach(key -> all.put(key, store.get(key).orElseThrow().document()));
    return all;
  }
}
