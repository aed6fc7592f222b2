package io.autoair.ai.knowledge;

import static io.autoair.ai.knowledge.Knowledge.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.ai.SetClock;
import io.autoair.operations.Caller;
import io.autoair.operations.Feature;
import io.autoair.operations.Json;
import io.autoair.operations.Permission;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Policy;
import io.autoair.operations.knowledge.KbAdmin;
import io.autoair.operations.knowledge.KbSearch;
import io.autoair.operations.knowledge.KbSources;
import io.autoair.operations.knowledge.KbSources.Origin;
import io.autoair.operations.knowledge.KbStatus;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.runtime.store.SqliteStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverridesTest {
  private static final String SENSORS = "airflow-sensors";
  private static final String RULES = "# House rules\n\n## Marmalade\n\nLoad it after midnight.\n";

  private final SetClock clock = new SetClock();
  @TempDir Path home;
  private DocumentStore store;
  private Knowledge knowledge;

  @BeforeEach
  void open() {
    store = new SqliteStore(home.resolve("store.db"), clock);
    knowledge = Knowledge.on(store, clock, Policy.everything());
  }

  @AfterEach
  void close() {
    store.close();
  }

  private KbAdmin.Entry put(String name, String text, Boolean enabled) {
    return knowledge.call(KbAdmin.PUT, new KbAdmin.Change(name, text, enabled));
  }

  private boolean revert(String name) {
    return knowledge.call(KbAdmin.REVERT, new KbAdmin.Named(name)).reverted();
  }

  private KbSources.Text read(String name) {
    return (KbSources.Text) knowledge.dispatcher().read(ADMIN, "autoair://docs/" + name);
  }

  private KbStatus.Output status() {
    return knowledge.call(KbStatus.OPERATION, new KbStatus.Input());
  }

  @Test
  void anAddedDocumentIsFoundUntilItIsReverted() {
    assertThat(put("House", RULES, null).changedBy()).isEqualTo("ada");

    assertThat(knowledge.kbSearch("marmalade")).containsExactly("house#marmalade");
    assertThat(knowledge.searchKnowledge("marmalade")).containsExactly("house#marmalade");
    assertThat(read("house"))
        .isEqualTo(new KbSources.Text("house", "House rules", Origin.ADDED, RULES));
    assertThat(status().added()).isOne();

    assertThat(revert("house")).isTrue();
    assertThat(revert("house")).isFalse();
    assertThat(knowledge.kbSearch("marmalade")).isEmpty();
  }

  @Test
  void aReplacedDocumentKeepsItsTextWhileDisabledAndReturnsWhenReverted() {
    KbSources.Text bundled = read(SENSORS);

    put(SENSORS, RULES, null);
    put(SENSORS, null, false);
    assertThat(put(SENSORS, null, true).origin()).isEqualTo(Origin.REPLACED);
    assertThat(read(SENSORS).text()).isEqualTo(RULES);

    revert(SENSORS);
    assertThat(read(SENSORS)).isEqualTo(bundled);
  }

  @Test
  void aDisabledDocumentIsShownToAdministratorsAlone() {
    assertThat(knowledge.searchKnowledge("poke reschedule"))
        .anyMatch(hit -> hit.startsWith(SENSORS));

    put(SENSORS, null, false);

    assertThat(knowledge.kbSearch("poke reschedule")).noneMatch(hit -> hit.startsWith(SENSORS));
    assertThat(knowledge.searchKnowledge("poke reschedule"))
        .noneMatch(hit -> hit.startsWith(SENSORS));
    assertThat(Json.write(knowledge.dispatcher().read(ADMIN, "autoair://docs")))
        .contains("airflow-assets")
        .doesNotContain(SENSORS);
    assertThatThrownBy(() -> read(SENSORS)).hasMessageContaining("no document is named");
    assertThat(status().disabled()).isOne();
    assertThat(knowledge.call(KbAdmin.GET, new KbAdmin.Named(SENSORS)).text()).contains("poke");
  }

  @Test
  void anotherReplicaSeesAChangeWithinSeconds() {
    Knowledge other = Knowledge.on(store, clock, Policy.everything());
    assertThat(other.kbSearch("marmalade")).isEmpty();

    put("house", RULES, null);
    clock.advance(Duration.ofSeconds(2));

    assertThat(other.kbSearch("marmalade")).containsExactly("house#marmalade");
  }

  @Test
  void aHitsNameFindsThatSectionAndASourceNarrows() {
    String name = SENSORS + "#giving-up";

    assertThat(knowledge.kbSearch(name)).first().isEqualTo(name);
    assertThat(
            knowledge.call(KbSearch.OPERATION, new KbSearch.Input("task", SENSORS, 0, 0)).items())
        .isNotEmpty()
        .allMatch(hit -> hit.source().equals(SENSORS));
  }

  @Test
  void badChangesAreRefusedAndNothingIsStored() {
    assertThatThrownBy(() -> put("../x", RULES, null)).hasMessageContaining("cannot name");
    assertThatThrownBy(() -> put("house", " ", null)).hasMessageContaining("enabled: false");
    assertThatThrownBy(() -> put("house", null, null)).hasMessageContaining("send text");
    assertThatThrownBy(() -> put("house", "x".repeat(100_001), null)).hasMessageContaining("split");
    assertThatThrownBy(() -> put("airflow-sensor", null, false)).hasMessageContaining(SENSORS);
    assertThat(new Overrides(store).all()).isEmpty();
  }

  @Test
  void changingNeedsAnAdministratorAndWritesAndIsNoTool() {
    KbAdmin.Change change = new KbAdmin.Change("house", RULES, null);
    Caller author = new Caller("bo", EnumSet.complementOf(EnumSet.of(Permission.ADMIN_CONFIG)));
    Knowledge readOnly = Knowledge.on(store, clock, new Policy(Set.of(Feature.KB), false));
    Dispatcher dispatcher = knowledge.dispatcher();

    assertThatThrownBy(() -> dispatcher.call(author, KbAdmin.PUT, change))
        .hasMessageContaining("admin:config");
    assertThatThrownBy(() -> readOnly.call(KbAdmin.PUT, change)).hasMessageContaining("read-only");
    assertThatThrownBy(
            () -> dispatcher.call(ADMIN, KbAdmin.PUT.name(), Json.MAPPER.valueToTree(change)))
        .hasMessageContaining("no tool is named");
    assertThat(dispatcher.operations(ADMIN)).doesNotContain(KbAdmin.PUT, KbAdmin.LIST);
  }

  @Test
  void theFlagTurnsOffToolsAndResources() {
    knowledge = Knowledge.on(store, clock, new Policy(Set.of(), true));

    assertThatThrownBy(() -> knowledge.kbSearch("poke")).hasMessageContaining("features.kb");
    assertThatThrownBy(() -> read(SENSORS)).hasMessageContaining("features.kb");
  }

  @Test
  void searchesGoOnWithoutAStoreAndTheStatusSaysSo() throws IOException {
    Path inTheWay = Files.createFile(home.resolve("file"));
    knowledge =
        Knowledge.on(
            new SqliteStore(inTheWay.resolve("store.db"), clock), clock, Policy.everything());

    assertThat(knowledge.kbSearch("poke")).isNotEmpty();
    assertThat(status().note()).contains("may be out of date");
    assertThatThrownBy(() -> put("house", RULES, null)).hasMessageContaining("storage.url");
  }

  @Test
  void theFirstFormatIsReadAndANewerOneIsNamed() throws IOException {
    String sample = Files.readString(Path.of("src/test/formats/kb-override-1.json"));
    store.compareAndSet(
        new DocumentKey("ai_kb_overrides", "old"), Version.NONE, new Document(1, sample, null));
    assertThat(read("old").title()).isEqualTo("Naming");

    store.compareAndSet(
        new DocumentKey("ai_kb_overrides", "new"), Version.NONE, new Document(2, "?", null));
    clock.advance(Duration.ofMinutes(1));

    assertThat(status().note()).contains("a newer AutoAir", "'new'");
    assertThat(read("old").title()).isEqualTo("Naming");
    assertThat(revert("new")).isTrue();
  }
}
