package io.autoair.operations.knowledge;

import io.autoair.operations.Doc;
import io.autoair.operations.Feature;
import io.autoair.operations.Hint;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Page;
import io.autoair.operations.Permission;
import io.autoair.operations.Route.Method;
import org.jspecify.annotations.Nullable;

/** An administrator's overrides. They lie in the shared store, so any service can change them. */
public interface KbAdmin {
  String DOCUMENTS = "/api/admin/kb/documents";

  record Named(String name) {}

  record Change(
      @Doc("Small letters, digits and dashes") String name,
      @Doc("Markdown; left out, the text stays") @Nullable String text,
      @Doc("False hides the document; left out, that stays") @Nullable Boolean enabled) {}

  record Entry(
      String name,
      String title,
      KbSources.Origin origin,
      boolean enabled,
      @Nullable String changedBy,
      @Nullable String changedAt,
      @Doc("Only when one document is read") @Nullable String text) {}

  record Reverted(String name, @Doc("False when it had no override") boolean reverted) {}

  Operation<KbSources.Input, Page<Entry>> LIST =
      admin(Operation.paged("list_kb_documents", KbSources.Input.class, Entry.class))
          .description("Lists the knowledge base's documents, the disabled ones too.")
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .route(Method.GET, DOCUMENTS)
          .owner(Owner.ANY);

  Operation<Named, Entry> GET =
      admin(Operation.of("get_kb_document", Named.class, Entry.class))
          .description("Reads a document, enabled or not.")
          .hints(Hint.READ_ONLY, Hint.IDEMPOTENT)
          .route(Method.GET, DOCUMENTS + "/{name}")
          .owner(Owner.ANY);

  Operation<Change, Entry> PUT =
      admin(Operation.of("put_kb_document", Change.class, Entry.class))
          .description("Adds a document, or replaces, disables or enables one.")
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .route(Method.PUT, DOCUMENTS + "/{name}")
          .owner(Owner.ANY);

  Operation<Named, Reverted> REVERT =
      admin(Operation.of("revert_kb_document", Named.class, Reverted.class))
          .description("Drops an override: a bundled document returns, and an added one goes.")
          .hints(Hint.DESTRUCTIVE, Hint.IDEMPOTENT)
          .route(Method.DELETE, DOCUMENTS + "/{name}")
          .owner(Owner.ANY);

  private static <I, O> Operation.Builder<I, O> admin(Operation.Builder<I, O> operation) {
    return operation.permissions(Permission.ADMIN_CONFIG).features(Feature.KB);
  }
}
