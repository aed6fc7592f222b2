package io.autoair.runtime.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.dagspec.reading.SpecReader;
import io.autoair.operations.Caller;
import io.autoair.runtime.authoring.SourcedSpec.Origin;
import io.autoair.runtime.store.SqliteStore;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftsTest {
  private static final Caller AUTHOR = new Caller("author", Set.of());
  private static final SourcedSpec SPEC =
      new SourcedSpec(
          SpecReader.read(
                  "{\"dag_id\": \"sample\", \"doc_md\": \"one\\ntwo\", \"x\": {\"$output\": \"a\"}}")
              .tree(),
          new Origin("sample", "abc123"));

  @TempDir Path folder;

  private Drafts after(Duration time) {
    Clock clock = Clock.fixed(Instant.parse("2026-03-01T12:00:00Z").plus(time), ZoneOffset.UTC);
    return new Drafts(new SqliteStore(folder.resolve("store.db"), clock), clock);
  }

  @Test
  void aDraftLastsADayForItsCallerAlone() {
    String handle = after(Duration.ZERO).create(AUTHOR, SPEC);
    assertThat(after(Duration.ofHours(23)).read(AUTHOR, handle)).isEqualTo(SPEC);
    assertThatThrownBy(() -> after(Duration.ZERO).read(new Caller("other", Set.of()), handle))
        .hasMessageContainingAll("no draft", "apply_spec_patch");
    assertThatThrownBy(() -> after(Duration.ofDays(1)).read(AUTHOR, handle))
        .hasMessageContaining("no draft");
  }

  @Test
  void anyTextSurvivesEvenHalfOfASurrogatePair() {
    SourcedSpec spec =
        new SourcedSpec(
            SPEC.tree().deepCopy().put("doc_md", "\ud83ca \udf2c\0 🌬".repeat(3000) + "\ud83c"),
            null);
    Drafts drafts = after(Duration.ZERO);
    assertThat(drafts.read(AUTHOR, drafts.create(AUTHOR, spec))).isEqualTo(spec);
  }

  @Test
  void aStoreWithADraftOfFormatOneOpens() throws IOException {
    Folders.copy(Path.of("src/test/formats/store-1"), folder);
    assertThat(after(Duration.ZERO).read(AUTHOR, "draft-sample")).isEqualTo(SPEC);
  }
}
