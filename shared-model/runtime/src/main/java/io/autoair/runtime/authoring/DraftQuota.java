package io.autoair.runtime.authoring;

import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lists each caller's drafts in a document of its own, so that counting them opens none. */
record DraftQuota(DocumentStore store) {
  static final int DRAFTS = 200;
  static final long CHARACTERS = 100_000_000;

  /** A line for each draft, newest first: its handle, a space and its size. */
  private static final int FORMAT = 1;

  /** Notes a new draft, and returns the handles of the oldest ones, which no longer fit. */
  List<String> add(DocumentKey list, String handle, int size, Instant expires) {
    while (true) {
      Optional<Stored> stored = store.get(list);
      List<String> lines = new ArrayList<>(List.of(handle + " " + size));
      stored
          .map(Stored::document)
          .filter(document -> document.format() == FORMAT)
          .ifPresent(document -> document.body().lines().forEach(lines::add));
      int kept = 1;
      for (long total = size; kept < Math.min(DRAFTS, lines.size()); kept++) {
        total += Long.parseLong(lines.get(kept).split(" ", 2)[1]);
        if (total > CHARACTERS) {
          break;
        }
      }
      Document next = new Document(FORMAT, String.join("\n", lines.subList(0, kept)), expires);
      if (store
          .compareAndSet(list, stored.map(Stored::version).orElse(Version.NONE), next)
          .applied()) {
        return lines.stream().skip(kept).map(line -> line.split(" ", 2)[0]).toList();
      }
    }
  }
}
