package io.autoair.runtime.store;

import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.configuration.ConfigurationException;
import java.nio.file.Path;
import java.time.Clock;

/** Chooses the store that {@code storage.url} names. */
public final class Stores {
  private static final String SQLITE = "sqlite://";

  private Stores() {}

  public static DocumentStore of(Configuration configuration, Clock clock) {
    String url =
        configuration.storageUrl().orElse(SQLITE + configuration.home().resolve("store.db"));
    if (!url.startsWith(SQLITE + "/")) {
      // A URL may hold a password, so it is not repeated.
      throw new ConfigurationException(
          "storage.url: not a store that this release has; use sqlite:///ABSOLUTE/PATH, or leave it"
              + " out for store.db in AUTOAIR_HOME");
    }
    return new SqliteStore(Path.of(url.substring(SQLITE.length())), clock);
  }
}
