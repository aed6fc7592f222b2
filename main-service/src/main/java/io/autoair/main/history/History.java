package io.autoair.main.history;

import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.JsonDocuments;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The ledgers, and the files of their versions, in the store. */
public final class History {
  private static final int FORMAT = 1;

  private final JsonDocuments<Ledger> ledgers;
  private final JsonDocuments<VersionFiles> versions;

  public History(DocumentStore store) {
    ledgers = new JsonDocuments<>(store, "history", FORMAT, Ledger.class);
    versions = new JsonDocuments<>(store, "versions", FORMAT, VersionFiles.class);
  }

  /** As it was last written; see {@link #of(String, String, Optional)}. */
  public Ledger of(String dagId) {
    return ledgers.get(dagId).orElse(Ledger.EMPTY);
  }

  /** Brought up to the etag that is live in this environment. */
  public Ledger of(String dagId, String environment, Optional<String> live) {
    Ledger stored = of(dagId);
    return stored.seeing(environment, live).equals(stored)
        ? stored
        : update(dagId, ledger -> ledger.seeing(environment, live));
  }

  /** Empty for a change that left no files. */
  public Optional<VersionFiles> files(Change change) {
    return versions.get(change.id());
  }

  /**
   * Notes a write before it is made. May be called again for the same change.
   *
   * @param live what it replaces, which is kept as a version of its own if history lacks it
   */
  public void begin(
      String dagId,
      Change change,
      Optional<VersionFiles> files,
      Change live,
      Supplier<Optional<VersionFiles>> liveFiles) {
    Optional<String> etag = Optional.ofNullable(live.etag());
    Ledger ledger =
        update(
            dagId,
            stored -> {
              Ledger seen = stored.seeing(change.environment(), etag);
              boolean known = seen.endsAt(change.environment(), etag);
              return seen.with(new Ledger.Intent(change, known ? null : live, null));
            });
    files.ifPresent(texts -> versions.add(change.id(), texts, null));
    if (!ledger.endsAt(change.environment(), etag)) {
      liveFiles.get().ifPresent(texts -> versions.add(live.id(), texts, null));
    }
  }

  /** Notes that the target has the change, and returns its number. */
  public Optional<Integer> landed(String dagId, Change change) {
    return update(dagId, ledger -> ledger.landed(change.id())).done().stream()
        .filter(entry -> entry.change().id().equals(change.id()))
        .map(Ledger.Entry::version)
        .findFirst();
  }

  /** The change becomes a version when its pull request is seen to be merged. */
  public void inPullRequest(String dagId, Change change, String url) {
    update(dagId, ledger -> ledger.inPullRequest(change.id(), url));
  }

  private Ledger update(String dagId, UnaryOperator<Ledger> change) {
    Set<String> dropped = new HashSet<>();
    Ledger after =
        ledgers.update(
            dagId,
            kept -> null,
            stored -> {
              Ledger before = stored.orElse(Ledger.EMPTY);
              before.changes().map(Change::id).forEach(dropped::add);
              return change.apply(before);
            });
    after.changes().map(Change::id).forEach(dropped::remove);
    dropped.forEach(versions::remove);
    return after;
  }
}
