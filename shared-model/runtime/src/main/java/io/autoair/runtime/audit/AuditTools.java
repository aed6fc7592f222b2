package io.autoair.runtime.audit;

import io.autoair.operations.Refusal;
import io.autoair.operations.audit.ListAudit;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.runtime.store.DocumentStore;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Pages through both services' audit entries. */
public final class AuditTools {
  private static final int DEFAULT_LIMIT = 100;
  private static final int MOST = 1_000;
  private static final int DEEPEST_OFFSET = 10_000;

  private final DocumentStore store;

  public AuditTools(DocumentStore store) {
    this.store = store;
  }

  public void bind(Handlers handlers) {
    handlers.bind(ListAudit.OPERATION, (caller, input) -> page(input));
  }

  private ListAudit.Output page(ListAudit.Input input) {
    int limit = Objects.requireNonNullElse(input.limit(), DEFAULT_LIMIT);
    int offset = Objects.requireNonNullElse(input.offset(), 0);
    if (limit < 1 || limit > MOST || offset < 0 || offset > DEEPEST_OFFSET) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "limit runs from 1 to %d, and offset from 0 to %d".formatted(MOST, DEEPEST_OFFSET),
          "to go further back, pass the last entry's id as before");
    }
    String before = Objects.requireNonNullElse(input.before(), "");
    List<ListAudit.Entry> found =
        Stream.of(AuditLog.MAIN, AuditLog.AI)
            .flatMap(
                name ->
                    AuditLog.entries(store, name).query("", before, offset + limit + 1).stream())
            .sorted(Comparator.comparing(ListAudit.Entry::id))
            .skip(offset)
            .toList();
    return found.size() > limit
        ? new ListAudit.Output(found.subList(0, limit), offset, limit, offset + limit)
        : new ListAudit.Output(found, offset, limit, null);
  }
}
