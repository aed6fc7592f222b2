package io.autoair.ai.research;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;

/**
 * Brings an index up to date with its folders. Each commit records the stamps of the files that it
 * holds, so a process that ends half way loses a few seconds of work.
 */
final class Indexing {
  private static final Duration BETWEEN_COMMITS = Duration.ofSeconds(2);
  private static final Duration WHILE_LOCKED = Duration.ofMillis(500);

  /** Told of each state of the index, and takes over its reader. */
  interface Progress {
    void reached(DirectoryReader reader, int filesLeft) throws IOException;
  }

  private record Source(Folder folder, String path, String stamp, boolean central) {
    String shownPath() {
      return folder.label() + path;
    }
  }

  private final Directory index;
  private final Progress progress;
  private final List<Source> sources = new ArrayList<>();
  private final Map<String, String> wanted = new HashMap<>();

  Indexing(Directory index, List<Folder> folders, Progress progress) throws IOException {
    this.index = index;
    this.progress = progress;
    for (Folder folder : folders) {
      boolean own = !Packages.areIn(folder);
      String origin = " " + folder.root().hashCode() + " " + own;
      folder
          .stamps()
          .forEach(
              (path, stamp) ->
                  sources.add(
                      new Source(folder, path, stamp + origin, own || path.startsWith("airflow"))));
    }
    // What is asked for most is ready first.
    sources.sort(Comparator.comparing(source -> !source.central()));
    sources.forEach(source -> wanted.put(source.shownPath(), source.stamp()));
  }

  void run() throws IOException, InterruptedException {
    boolean current = false;
    while (!current) {
      try {
        current = publish();
        if (!current) {
          write();
          publish();
          current = true;
        }
      } catch (LockObtainFailedException anotherProcessWrites) {
        Thread.sleep(WHILE_LOCKED.toMillis());
      }
    }
  }

  /** Hands on what the index holds now, and says whether that is all. */
  private boolean publish() throws IOException {
    if (!DirectoryReader.indexExists(index)) {
      return false;
    }
    DirectoryReader reader;
    try {
      reader = DirectoryReader.open(index);
    } catch (CorruptIndexException
        | IndexFormatTooOldException
        | IndexFormatTooNewException
        | NoSuchFileException
        | EOFException damaged) {
      discard();
      return false;
    }
    Map<String, String> held = reader.getIndexCommit().getUserData();
    progress.reached(reader, stale(held).size());
    return held.equals(wanted);
  }

  private void discard() throws IOException {
    try (Lock lock = index.obtainLock(IndexWriter.WRITE_LOCK_NAME)) {
      for (String file : index.listAll()) {
        if (!file.equals(IndexWriter.WRITE_LOCK_NAME)) {
          lock.ensureValid();
          index.deleteFile(file);
        }
      }
    }
  }

  private void write() throws IOException {
    IndexWriterConfig config = new IndexWriterConfig(Entries.ANALYZER).setCommitOnClose(false);
    try (IndexWriter writer = new IndexWriter(index, config)) {
      Map<String, String> held = new HashMap<>();
      for (Map.Entry<String, String> file : writer.getLiveCommitData()) {
        if (file.getValue().equals(wanted.get(file.getKey()))) {
          held.put(file.getKey(), file.getValue());
        } else {
          writer.deleteDocuments(Entries.file(file.getKey()));
        }
      }
      long committed = System.nanoTime();
      for (Source source : stale(held)) {
        writer.addDocuments(Entries.of(source.folder(), source.path(), source.central()));
        held.put(source.shownPath(), source.stamp());
        if (System.nanoTime() - committed > BETWEEN_COMMITS.toNanos()) {
          commit(writer, held);
          publish();
          committed = System.nanoTime();
        }
      }
      commit(writer, held);
    }
  }

  private static void commit(IndexWriter writer, Map<String, String> held) throws IOException {
    writer.setLiveCommitData(Map.copyOf(held).entrySet());
    writer.commit();
  }

  private List<Source> stale(Map<String, String> held) {
    return sources.stream()
        .filter(source -> !source.stamp().equals(held.get(source.shownPath())))
        .toList();
  }
}
