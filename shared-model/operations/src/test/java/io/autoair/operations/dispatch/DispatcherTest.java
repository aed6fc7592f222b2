package io.autoair.operations.dispatch;

import static io.autoair.operations.Permission.BUILDER_USE;
import static io.autoair.operations.Permission.SPEC_READ;
import static io.autoair.operations.Permission.SPEC_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.operations.Caller;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Json;
import io.autoair.operations.Operation;
import io.autoair.operations.OperationTable;
import io.autoair.operations.Owner;
import io.autoair.operations.Refusal;
import io.autoair.operations.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class DispatcherTest {
  record Note(String text) {}

  private static final Operation<Note, Note> READ =
      Operation.of("read_note", Note.class, Note.class)
          .description("Reads.")
          .permissions(BUILDER_USE)
          .hints(Hint.READ_ONLY)
          .owner(Owner.ANY);
  private static final Operation<Note, Note> WRITE =
      Operation.of("write_note", Note.class, Note.class)
          .description("Writes.")
          .permissions(BUILDER_USE, SPEC_WRITE)
          .features(Feature.DEPLOY)
          .owner(Owner.MAIN);
  private static final Resource NOTE = new Resource("notes://{id}/text", "note", "One.", SPEC_READ);
  private static final OperationTable TABLE =
      new OperationTable(List.of(READ, WRITE), List.of(NOTE));
  private static final Caller GUEST = new Caller("guest", Set.of(BUILDER_USE));
  private static final Note HELLO = new Note("hello");

  private final List<Note> written = new ArrayList<>();

  private Dispatcher dispatcher(Policy policy) {
    Handlers handlers =
        new Handlers()
            .bind(READ, (caller, note) -> new Note("" + Integer.parseInt(note.text())))
            .bind(
                WRITE,
                (caller, note) -> {
                  written.add(note);
                  return note;
                })
            .bind(NOTE, (caller, id) -> new Note(id));
    return new Dispatcher(TABLE, handlers, policy);
  }

  @Test
  void aMissingPermissionHidesAndRefusesBeforeTheInputIsRead() {
    Dispatcher dispatcher = dispatcher(Policy.everything());
    assertThat(dispatcher.operations(GUEST)).containsExactly(READ);
    assertThatThrownBy(() -> dispatcher.call(GUEST, "write_note", Json.read("test", "[]")))
        .hasMessageStartingWith("missing AutoAir permission 'spec:write' for write_note");
    assertThatThrownBy(() -> dispatcher.call(GUEST, WRITE, HELLO)).isInstanceOf(Refusal.class);
    assertThat(written).isEmpty();
    assertThat(dispatcher.call(Caller.local(), WRITE, HELLO)).isEqualTo(HELLO);
  }

  @Test
  void aFlagHidesAndRefusesEvenForTheLocalUser() {
    Dispatcher dispatcher = dispatcher(new Policy(Set.of(), true));
    assertThat(dispatcher.operations(Caller.local())).containsExactly(READ);
    assertThatThrownBy(() -> dispatcher.call(Caller.local(), WRITE, HELLO))
        .hasMessageContaining("features.deploy");
    assertThat(written).isEmpty();
  }

  @Test
  void aReadOnlyServerRefusesWhatIsNotDeclaredReadOnly() {
    Dispatcher dispatcher = dispatcher(new Policy(Set.of(Feature.DEPLOY), false));
    assertThatThrownBy(() -> dispatcher.call(Caller.local(), WRITE, HELLO))
        .hasMessageContaining("ai.mcp.allow_writes");
    assertThat(written).isEmpty();
    assertThat(dispatcher.call(GUEST, READ, new Note("07"))).isEqualTo(new Note("7"));
  }

  @Test
  void anUnknownToolNeedsAnAdministrator() {
    Dispatcher dispatcher = dispatcher(Policy.everything());
    assertThatThrownBy(() -> dispatcher.find(GUEST, "raed_note"))
        .hasMessageStartingWith("missing AutoAir permission 'admin:config' for raed_note");
    assertThatThrownBy(() -> dispatcher.find(Caller.local(), "raed_note"))
        .hasMessageEndingWith("did you mean 'read_note'?");
  }

  @Test
  void resourcesPassTheSameGate() {
    Dispatcher dispatcher = dispatcher(Policy.everything());
    assertThat(dispatcher.read(Caller.local(), "notes://hello/text")).isEqualTo(HELLO);
    assertThatThrownBy(() -> dispatcher.read(GUEST, "notes://hello/text"))
        .hasMessageContaining("'spec:read'");
    assertThatThrownBy(() -> dispatcher.read(Caller.local(), "notes://text"))
        .hasMessageStartingWith("no resource");
  }

  @Test
  void aFaultIsMaskedUnderAnIdThatTheLogHasToo() {
    List<String> logged = new ArrayList<>();
    Logger log = Logger.getLogger(Masking.class.getName());
    log.setFilter(entry -> !logged.add(entry.getMessage() + " " + entry.getThrown()));
    try {
      assertThatThrownBy(
              () -> dispatcher(Policy.everything()).call(GUEST, READ, new Note("secret")))
          .isInstanceOf(Refusal.class)
          .hasMessageNotContainingAny("secret", "Exception")
          .satisfies(
              refusal ->
                  assertThat(logged)
                      .singleElement()
                      .asString()
                      .contains(
                          "secret", refusal.getMessage().replaceAll(".*(error id \\S+).*", "$1")));
    } finally {
      log.setFilter(null);
    }
  }

  @Test
  void aGapInTheTableStopsStartUp() {
    assertThatThrownBy(() -> new Dispatcher(TABLE, new Handlers(), Policy.everything()))
        .hasMessage("read_note is declared but has no handler");
    assertThatThrownBy(
            () ->
                Operation.of("open", Note.class, Note.class).description("Open.").owner(Owner.ANY))
        .hasMessageContaining("permission");
  }
}
