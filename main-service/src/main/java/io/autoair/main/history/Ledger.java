package io.autoair.main.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One DAG's history in all environments, which share its version numbers.
 *
 * @param done oldest first
 * @param begun writes that may or may not have reached their target, and open pull requests
 */
public record Ledger(List<Entry> done, List<Intent> begun) {
  static final Ledger EMPTY = new Ledger(List.of(), List.of());

  private static final int MOST_VERSIONS = 1_000;
  private static final int MOST_INTENTS = 200;

  /** A change that is known to have been live. */
  public record Entry(int version, Change change, @Nullable String prUrl) {}

  /** A write, and the outside change that it found in the target and replaces. */
  record Intent(Change change, @Nullable Change found, @Nullable String prUrl) {
    Stream<Change> changes() {
      return Stream.concat(Stream.ofNullable(found), Stream.of(change));
    }
  }

  /** Newest first. */
  public List<Entry> in(String environment) {
    List<Entry> entries = new ArrayList<>(done);
    entries.removeIf(entry -> !entry.change().environment().equals(environment));
    Collections.reverse(entries);
    return entries;
  }

  /** Grows with every write to this environment, also one that brings an earlier etag back. */
  public int position(String environment) {
    return in(environment).stream().findFirst().map(Entry::version).orElse(0);
  }

  /** Whether the newest entry is what the target holds. */
  public boolean endsAt(String environment, Optional<String> live) {
    return in(environment).stream().findFirst().map(entry -> entry.change().etag()).equals(live);
  }

  /** The subjects who saved or proposed this spec, in any environment. */
  public Stream<String> authorsOf(String digest) {
    return changes()
        .filter(change -> change.digest().equals(digest))
        .flatMap(change -> change.authors().stream());
  }

  /**
   * With the write that explains what is live: its process died, or its pull request was merged.
   */
  Ledger seeing(String environment, Optional<String> live) {
    if (endsAt(environment, live)) {
      return this;
    }
    return begun.stream()
        .map(Intent::change)
        .filter(change -> change.environment().equals(environment))
        .filter(change -> Optional.ofNullable(change.etag()).equals(live))
        .reduce((older, newer) -> newer)
        .map(change -> landed(change.id()))
        .orElse(this);
  }

  Ledger with(Intent intent) {
    List<Intent> next = new ArrayList<>(begun);
    next.removeIf(other -> other.change().id().equals(intent.change().id()));
    next.add(intent);
    return new Ledger(
        done, List.copyOf(next.subList(Math.max(0, next.size() - MOST_INTENTS), next.size())));
  }

  Ledger inPullRequest(String id, String url) {
    return intent(id)
        .map(intent -> with(new Intent(intent.change(), intent.found(), url)))
        .orElse(this);
  }

  /** The environment's other intents started from what this one replaced, so they end here. */
  Ledger landed(String id) {
    Intent intent = intent(id).orElse(null);
    if (intent == null) {
      return this;
    }
    List<Entry> next = new ArrayList<>(done);
    int version = done.isEmpty() ? 0 : done.get(done.size() - 1).version();
    if (intent.found() != null) {
      next.add(new Entry(++version, intent.found(), null));
    }
    next.add(new Entry(++version, intent.change(), intent.prUrl()));
    // Each environment keeps its newest entry, however old.
    Map<String, Integer> newest = new HashMap<>();
    next.forEach(entry -> newest.put(entry.change().environment(), entry.version()));
    int oldest = version - MOST_VERSIONS;
    next.removeIf(entry -> entry.version() <= oldest && !newest.containsValue(entry.version()));
    String environment = intent.change().environment();
    return new Ledger(
        next,
        begun.stream().filter(other -> !other.change().environment().equals(environment)).toList());
  }

  Stream<Change> changes() {
    return Stream.concat(done.stream().map(Entry::change), begun.stream().flatMap(Intent::changes));
  }

  private Optional<Intent> intent(String id) {
    return begun.stream().filter(intent -> intent.change().id().equals(id)).findFirst();
  }
}
