package io.autoair.ai.knowledge;

import io.autoair.ai.knowledge.Edition.Item;
import io.autoair.ai.knowledge.Overrides.Edit;
import io.autoair.operations.Caller;
import io.autoair.operations.Page;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.knowledge.KbAdmin;
import io.autoair.operations.knowledge.KbSources;
import io.autoair.runtime.store.StoreException;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Answers the operations by which an administrator overrides documents. */
final class AdminTools {
  private static final int LONGEST_TEXT = 100_000;

  private final Library library;
  private final Overrides overrides;
  private final Clock clock;

  AdminTools(Library library, Overrides overrides, Clock clock) {
    this.library = library;
    this.overrides = overrides;
    this.clock = clock;
  }

  void bind(Handlers handlers) {
    handlers
        .bind(KbAdmin.LIST, (caller, input) -> withStore(() -> list(input)))
        .bind(KbAdmin.GET, (caller, input) -> withStore(() -> entry(find(input.name()), true)))
        .bind(KbAdmin.PUT, (caller, input) -> withStore(() -> put(caller, input)))
        .bind(KbAdmin.REVERT, (caller, input) -> withStore(() -> revert(name(input.name()))));
  }

  private Page<KbAdmin.Entry> list(KbSources.Input input) {
    return Page.of(library.reread().all(), input, KnowledgeTools.SOURCES)
        .map(item -> entry(item, false));
  }

  private KbAdmin.Entry put(Caller caller, KbAdmin.Change change) {
    String name = name(change.name());
    check(name, change);
    String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
    overrides.update(
        name,
        before ->
            new Edit(
                change.text() == null ? before.map(Edit::text).orElse(null) : change.text(),
                change.enabled() == null
                    ? before.map(Edit::enabled).orElse(true)
                    : change.enabled(),
                caller.subject(),
                now));
    return entry(find(name), false);
  }

  private void check(String name, KbAdmin.Change change) {
    String text = change.text();
    if (text == null && change.enabled() == null) {
      throw new Refusal(Refusal.Kind.BAD_INPUT, "nothing would change", "send text or enabled");
    } else if (text == null) {
      find(name);
    } else if (text.isBlank()) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT, "text", "it is empty", "to hide a document, send enabled: false");
    } else if (text.length() > LONGEST_TEXT) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE,
          "text",
          "it is over " + LONGEST_TEXT + " characters",
          "split it into several documents");
    }
    Map<String, Edit> edits = library.reread().edits();
    if (edits.size() >= Overrides.MOST && !edits.containsKey(name)) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE,
          "there are already " + Overrides.MOST + " overrides",
          "revert one, or put large collections in ai.research.paths");
    }
  }

  private KbAdmin.Reverted revert(String name) {
    boolean reverted = overrides.delete(name);
    library.reread();
    return new KbAdmin.Reverted(name, reverted);
  }

  private Item find(String name) {
    return Edition.find(library.reread().all(), "name", name);
  }

  private static String name(String given) {
    String name = given.toLowerCase(Locale.ROOT);
    if (!name.matches("[a-z0-9][a-z0-9-]{0,63}")) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "name",
          Choices.quote(given) + " cannot name a document",
          "use up to 64 letters, digits and dashes");
    }
    return name;
  }

  private static KbAdmin.Entry entry(Item item, boolean withText) {
    Edit edit = item.edit();
    return new KbAdmin.Entry(
        item.article().name(),
        item.article().title(),
        item.origin(),
        item.enabled(),
        edit == null ? null : edit.changedBy(),
        edit == null ? null : edit.changedAt(),
        withText ? item.article().text() : null);
  }

  private static <T> T withStore(Supplier<T> work) {
    try {
      return work.get();
    } catch (StoreException e) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "the overrides are unavailable: " + e.getMessage(),
          "check AUTOAIR_HOME and storage.url");
    }
  }
}
