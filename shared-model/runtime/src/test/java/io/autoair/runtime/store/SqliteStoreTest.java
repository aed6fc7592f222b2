package io.autoair.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.runtime.store.DocumentStore.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends DocumentStoreContract {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("a home? 100%/store.db");
  }

  @Override
  DocumentStore connect(Clock clock) {
    return new SqliteStore(file(), clock);
  }

  @Test
  void theFileIsMadeAtFirstUseForItsOwnerAlone() throws IOException {
    try (DocumentStore store = at(NOW)) {
      assertThat(folder).isEmptyDirectory();
      store.compareAndSet(KEY, Version.NONE, text("one"));
    }
    assertThat(file()).isNotEmptyFile();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
        .isEqualTo("rw-------");
  }

  @Test
  void aDamagedFileIsNamedAndTheStoreWorksOnceItIsGone() throws IOException {
    Files.createDirectories(file().getParent());
    Files.writeString(file(), "not a database, but long enough to be read as one ".repeat(9));
    try (DocumentStore store = at(NOW)) {
      assertThatThrownBy(() -> store.get(KEY)).hasMessageContaining(file().toString());
      Files.delete(file());
      assertThat(store.get(KEY)).isEmpty();
    }
  }
}
