package io.autoair.ai.research;

import io.autoair.operations.Page;
import io.autoair.operations.Refusal;
import io.autoair.operations.research.SearchInstalledDocs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.jspecify.annotations.Nullable;

/** Searches the index on disk, while a thread of its own keeps that up to date. */
final class SourceIndex {
  private static final int HITS = 8;
  private static final int MOST_HITS = 50;
  private static final Duration BETWEEN_SCANS = Duration.ofSeconds(30);

  private final Path location;
  private final Clock clock;
  private final Duration patience;
  private @Nullable Directory directory;
  private @Nullable IndexReader reader;
  private int filesLeft;
  private CompletableFuture<Void> refresh = CompletableFuture.completedFuture(null);
  private List<String> outside = List.of();
  private Instant nextScan = Instant.MIN;
  private long waitUntil;

  /**
   * @param patience how long searches wait for the index after its folders have changed
   */
  SourceIndex(Path location, Clock clock, Duration patience) {
    this.location = location;
    this.clock = clock;
    this.patience = patience;
  }

  SearchInstalledDocs.Output search(List<Folder> folders, SearchInstalledDocs.Input input) {
    Query query = Entries.query(input);
    boolean ready = awaitRefresh(folders);
    try {
      IndexReader held = acquire();
      try {
        ScoreDoc[] found = new IndexSearcher(held).search(query, MOST_HITS).scoreDocs;
        Page<ScoreDoc> page = Page.of(List.of(found), input, HITS);
        StoredFields stored = held.storedFields();
        List<SearchInstalledDocs.Hit> hits = new ArrayList<>();
        for (ScoreDoc hit : page.items()) {
          hits.add(Entries.hit(stored.document(hit.doc)));
        }
        boolean cut = page.nextOffset() == null && found.length == MOST_HITS;
        return new SearchInstalledDocs.Output(
            hits, page.offset(), page.limit(), page.nextOffset(), page.total(), note(ready, cut));
      } finally {
        held.decRef();
      }
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  private synchronized @Nullable String note(boolean ready, boolean cut) {
    if (!ready && (reader == null || filesLeft > 0)) {
      return "The index is still being built%s, so hits may be missing; search again shortly."
          .formatted(reader == null ? "" : " (" + filesLeft + " files to go)");
    }
    return cut ? "Only the best " + MOST_HITS + " hits are given; add words, or a module." : null;
  }

  private boolean awaitRefresh(List<Folder> folders) {
    CompletableFuture<Void> running;
    long wait;
    synchronized (this) {
      refreshIfDue(folders);
      running = refresh;
      wait = waitUntil - System.nanoTime();
    }
    try {
      running.get(wait, TimeUnit.NANOSECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : new IllegalStateException(e);
    }
  }

  /** Installing a package touches its folder. An edit further down waits for the next scan. */
  private void refreshIfDue(List<Folder> folders) {
    if (!refresh.isDone()) {
      return;
    }
    List<String> now =
        folders.stream().map(one -> one.root() + " " + one.root().toFile().lastModified()).toList();
    boolean changed = !now.equals(outside) || refresh.isCompletedExceptionally();
    if (changed || clock.instant().isAfter(nextScan)) {
      outside = now;
      nextScan = clock.instant().plus(BETWEEN_SCANS);
      waitUntil = System.nanoTime() + (changed ? patience.toNanos() : 0);
      refresh = CompletableFuture.runAsync(() -> update(folders), SourceIndex::inBackground);
    }
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "research-index");
    thread.setDaemon(true);
    thread.start();
  }

  private void update(List<Folder> folders) {
    try {
      new Indexing(directory(), folders, this::replace).run();
    } catch (IOException | InterruptedException e) {
      throw unavailable(e);
    }
  }

  private synchronized Directory directory() throws IOException {
    Files.createDirectories(location);
    if (directory == null) {
      directory = FSDirectory.open(location);
    }
    return directory;
  }

  private synchronized void replace(DirectoryReader next, int left) throws IOException {
    IndexReader previous = reader;
    reader = next;
    filesLeft = left;
    if (previous != null) {
      previous.decRef();
    }
  }

  private synchronized IndexReader acquire() throws IOException {
    if (reader == null) {
      return new MultiReader();
    }
    reader.incRef();
    return reader;
  }

  private Refusal unavailable(Exception cause) {
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "the research index in " + location + " cannot be used (" + cause.getMessage() + ")",
        "make AUTOAIR_HOME writable, with room to spare, or delete that folder");
  }
}
