package io.autoair.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assertions;

/** Compares text with a committed file. {@code -Dsnapshots.update=true} rewrites the file. */
public final class Snapshot {
  private Snapshot() {}

  /** Compares with {@code src/test/snapshots/<name>} of the module under test. */
  public static void check(String name, String actual) {
    check(Path.of("src/test/snapshots", name).toAbsolutePath(), actual);
  }

  public static void check(Path file, String actual) {
    String hint = file + " is missing or out of date; run the test with -Dsnapshots.update=true";
    try {
      if (Boolean.getBoolean("snapshots.update")) {
        Files.createDirectories(file.resolveSibling("."));
        Files.writeString(file, actual);
      }
      Assertions.assertTrue(Files.exists(file), hint);
      Assertions.assertEquals(Files.readString(file), actual, hint);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
