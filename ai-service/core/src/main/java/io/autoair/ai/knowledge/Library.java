package io.autoair.ai.knowledge;

import io.autoair.ai.knowledge.Overrides.Edit;
import io.autoair.operations.Refusal;
import io.autoair.runtime.store.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The current edition. Searches go on with the last one while the store cannot be read. */
final class Library {
  private static final Duration FRESH = Duration.ofSeconds(2);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(30);

  private final Supplier<Map<String, Edit>> overrides;
  private final Clock clock;
  private @Nullable Edition edition;
  private @Nullable String failure;
  private Instant due = Instant.MIN;

  Library(Supplier<Map<String, Edit>> overrides, Clock clock) {
    this.overrides = overrides;
    this.clock = clock;
  }

  synchronized Edition current() {
    if (edition != null && clock.instant().isBefore(due)) {
      return edition;
    }
    try {
      return reread();
    } catch (StoreException | Refusal e) {
      failure = e.getMessage();
      due = clock.instant().plus(AFTER_FAILURE);
      edition = edition == null ? new Edition(Map.of()) : edition;
      return edition;
    }
  }

  /** Reads the store now, and throws when that fails. */
  synchronized Edition reread() {
    Map<String, Edit> edits = overrides.get();
    if (edition == null || !edition.edits().equals(edits)) {
      edition = new Edition(edits);
    }
    failure = null;
    due = clock.instant().plus(FRESH);
    return edition;
  }

  /** Why the last reading of the overrides failed. */
  synchronized Optional<String> failure() {
    return Optional.ofNullable(failure);
  }
}
