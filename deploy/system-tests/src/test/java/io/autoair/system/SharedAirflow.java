package io.autoair.system;

import io.autoair.testing.LocalAirflow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The one real Airflow of all system tests. It starts on first use, and stops with the JVM. */
final class SharedAirflow {
  private static @Nullable LocalAirflow running;

  private SharedAirflow() {}

  static synchronized LocalAirflow get() {
    if (running == null) {
      try {
        running = LocalAirflow.start(Files.createTempDirectory(Path.of("target"), "airflow"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return running;
  }
}
