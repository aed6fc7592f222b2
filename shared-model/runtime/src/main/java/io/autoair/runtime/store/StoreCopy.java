package io.autoair.runtime.store;

import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Outcome;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * Copies a store as it was at one moment, while others may write to it. Versions never return, so
 * once a listing shows exactly the versions that were copied, they all held together.
 */
public final class StoreCopy {
  private static final int MAX_PASSES = 10;

  /** What became of a document. */
  public enum Fate {
    COPIED,
    REPLACED,
    ALREADY_THERE
  }

  /** How a copy ended. */
  public sealed interface Result {}

  /**
   * The documents are in the target.
   *
   * @param consistent false when the source changed during every pass
   * @param onlyInTarget how many other documents the target has, which were left alone
   */
  public record Copied(Map<DocumentKey, Fate> fates, boolean consistent, int onlyInTarget)
      implements Result {}

  /** The target has other data under these keys, and keeps it. */
  public record Conflict(List<DocumentKey> keys, long written) implements Result {}

  private record Done(Version inSource, Version inTarget, Fate fate) {}

  private final DocumentStore source;
  private final DocumentStore target;
  private final boolean overwrite;
  private final Map<DocumentKey, Done> done = new HashMap<>();

  /** With {@code overwrite}, the source's document wins over a different one in the target. */
  public StoreCopy(DocumentStore source, DocumentStore target, boolean overwrite) {
    this.source = source;
    this.target = target;
    this.overwrite = overwrite;
  }

  /** Tells {@code progress} how many documents are done. */
  public Result run(IntConsumer progress) {
    Set<DocumentKey> pending = changed();
    if (!overwrite) {
      List<DocumentKey> different =
          target.versions().keySet().stream()
              .filter(pending::contains)
              .filter(this::differs)
              .toList();
      if (!different.isEmpty()) {
        return new Conflict(different, 0);
      }
    }
    for (int pass = 0; pass < MAX_PASSES && !pending.isEmpty(); pass++) {
      for (DocumentKey key : pending) {
        if (!copy(key)) {
          return new Conflict(
              List.of(key),
              done.values().stream().filter(it -> it.fate() != Fate.ALREADY_THERE).count());
        }
        progress.accept(done.size());
      }
      pending = changed();
    }
    Map<DocumentKey, Fate> fates = new HashMap<>();
    done.forEach((key, it) -> fates.put(key, it.fate()));
    List<DocumentKey> others = new ArrayList<>(target.versions().keySet());
    others.removeIf(done::containsKey);
    return new Copied(fates, pending.isEmpty(), others.size());
  }

  /** What the source has gained, changed or lost since it was copied. */
  private Set<DocumentKey> changed() {
    Map<DocumentKey, Version> listing = source.versions();
    Set<DocumentKey> keys = new LinkedHashSet<>(listing.keySet());
    keys.addAll(done.keySet());
    keys.removeIf(
        key -> done.containsKey(key) && done.get(key).inSource().equals(listing.get(key)));
    return keys;
  }

  private boolean differs(DocumentKey key) {
    Optional<Document> wanted = source.get(key).map(Stored::document);
    return wanted.isPresent()
        && target.get(key).filter(it -> !it.document().equals(wanted.get())).isPresent();
  }

  /** False when the target holds data that is not ours to replace. */
  private boolean copy(DocumentKey key) {
    Done earlier = done.remove(key);
    Optional<Stored> read = source.get(key);
    if (read.isEmpty()) {
      if (earlier != null && earlier.fate() != Fate.ALREADY_THERE) {
        target.delete(key, earlier.inTarget());
      }
      return true;
    }
    Stored wanted = read.get();
    Optional<Stored> present = target.get(key);
    Version expected = present.map(Stored::version).orElse(Version.NONE);
    // A document that matched the source earlier in this run follows the source's changes.
    boolean follows = earlier != null && earlier.inTarget().equals(expected);
    if (present.isPresent() && present.get().document().equals(wanted.document())) {
      Fate fate = earlier == null ? Fate.ALREADY_THERE : earlier.fate();
      done.put(key, new Done(wanted.version(), expected, fate));
      return true;
    }
    if (present.isPresent() && !follows && !overwrite) {
      return false;
    }
    Outcome outcome = target.compareAndSet(key, expected, wanted.document());
    if (outcome.applied()) {
      boolean isNew = present.isEmpty() || (earlier != null && earlier.fate() == Fate.COPIED);
      done.put(
          key, new Done(wanted.version(), outcome.current(), isNew ? Fate.COPIED : Fate.REPLACED));
    }
    return outcome.applied();
  }
}
