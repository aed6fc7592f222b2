package io.autoair.runtime.store;

import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.configuration.ConfigurationException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/** Chooses the store that a URL names. MongoDB's driver loads only for a URL of its own. */
public final class Stores {
  private static final String SQLITE = "sqlite://";

  private Stores() {}

  /** The store that {@code storage.url} names. */
  public static DocumentStore of(Configuration configuration, Clock clock) {
    return at("storage.url", url(configuration), clock);
  }

  /** The store at {@code url}, which the user gave at {@code place}. */
  public static DocumentStore at(String place, String url, Clock clock) {
    if (isMongo(url)) {
      return new MongoStore(place, url, clock);
    }
    // A URL may hold a password, so it is not repeated.
    return new SqliteStore(
        file(url)
            .orElseThrow(
                () ->
                    new ConfigurationException(
                        place
                            + ": not a store that this release has; use sqlite:///ABSOLUTE/PATH or"
                            + " mongodb://HOST/DATABASE")),
        clock);
  }

  /** {@code storage.url}, or its default. */
  public static String url(Configuration configuration) {
    return configuration.storageUrl().orElseGet(() -> urlInFolder(configuration.home()));
  }

  public static String urlInFolder(Path folder) {
    return urlOfFile(folder.resolve("store.db"));
  }

  public static String urlOfFile(Path file) {
    return SQLITE + file.toAbsolutePath();
  }

  /**
   * Tells a URL from a path. One with a mistyped or missing scheme counts, so that it is refused.
   */
  public static boolean isUrl(String text) {
    return text.matches("(?s)(mongodb|sqlite):.*|[^/]*:(/|.*@).*");
  }

  public static boolean isMongo(String url) {
    return url.startsWith("mongodb://") || url.startsWith("mongodb+srv://");
  }

  /** The file of a SQLite URL. */
  public static Optional<Path> file(String url) {
    return url.startsWith(SQLITE + "/")
        ? Optional.of(Path.of(url.substring(SQLITE.length())))
        : Optional.empty();
  }
}
