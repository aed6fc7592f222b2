package io.autoair.runtime.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.dagspec.reading.SpecReader;
import io.autoair.operations.Caller;
import io.autoair.runtime.authoring.SourcedSpec.Origin;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.runtime.store.SqliteStore;
import io.autoair.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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
  void aCallersOldestDraftsMakeRoom() {
    Drafts drafts = after(Duration.ZERO);
    Caller other = new Caller("other", Set.of());
    String untouched = drafts.create(other, SPEC);
    List<String> handles = Stream.generate(() -> drafts.create(AUTHOR, SPEC)).limit(201).toList();
    assertThatThrownBy(() -> drafts.read(AUTHOR, handles.get(0)))
        .hasMessageContaining("newest 200");
    assertThat(drafts.read(AUTHOR, handles.get(1))).isEqualTo(SPEC);
    assertThat(drafts.read(other, untouched)).isEqualTo(SPEC);
  }

  @Test
  void aListOfFormatOneIsCappedBySizeToo() {
    try (SqliteStore store = new SqliteStore(folder.resolve("store.db"), Clock.systemUTC())) {
      DocumentKey list = new DocumentKey("drafts", "6:author");
      store.compareAndSet(list, Version.NONE, new Document(1, "b 60000000\na 30000000", null));
      assertThat(new DraftQuota(store).add(list, "c", 20_000_000, Instant.now().plusSeconds(60)))
          .containsExactly("a");
    }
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
