package io.autoair.runtime.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.runtime.authoring.SourcedSpec.Origin;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.DocumentStore.Document;
import io.autoair.runtime.store.DocumentStore.DocumentKey;
import io.autoair.runtime.store.DocumentStore.Stored;
import io.autoair.runtime.store.DocumentStore.Version;
import io.autoair.runtime.store.StoreException;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Specs kept for their caller for a day. A draft's spec never changes, so a confirmed save writes
 * what its dry run showed.
 */
public final class Drafts {
  private static final Duration LIFETIME = Duration.ofDays(1);

  /** Two lines of JSON: the origin or null, then the spec. */
  private static final int FORMAT = 1;

  private final DocumentStore store;
  private final Clock clock;

  public Drafts(DocumentStore store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  /** Returns the new draft's handle. */
  public String create(Caller caller, SourcedSpec spec) {
    String handle = "draft-" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
    try {
      Document document = document(spec.origin(), SpecJson.compact(spec.tree()));
      // The list comes first, so that a crash leaves no draft uncounted.
      for (String oldest :
          new DraftQuota(store)
              .add(
                  new DocumentKey("drafts", owner(caller)),
                  handle,
                  document.body().length(),
                  clock.instant().plus(LIFETIME))) {
        store
            .get(key(caller, oldest))
            .ifPresent(draft -> store.delete(draft.key(), draft.version()));
      }
      return store.compareAndSet(key(caller, handle), Version.NONE, document).applied()
          ? handle
          : create(caller, spec);
    } catch (StoreException e) {
      throw unavailable(e);
    }
  }

  SourcedSpec read(Caller caller, String handle) {
    Document document;
    try {
      document = store.get(key(caller, handle)).orElseThrow(() -> unknown(handle)).document();
    } catch (StoreException e) {
      throw unavailable(e);
    }
    if (document.format() != FORMAT) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE, "draft", "a newer AutoAir made it", "send the spec instead");
    }
    String[] lines = document.body().split("\n", 2);
    JsonNode origin = Json.read("draft", lines[0]);
    return new SourcedSpec(
        SpecReader.read(lines[1]).tree(), Json.MAPPER.convertValue(origin, Origin.class));
  }

  /** Notes that the draft was saved as this version, so that further edits of it are not stale. */
  public void savedAs(Caller caller, String handle, Origin version) {
    try {
      for (Stored draft : store.get(key(caller, handle)).stream().toList()) {
        String spec = draft.document().body().split("\n", 2)[1];
        store.compareAndSet(draft.key(), draft.version(), document(version, spec));
      }
    } catch (StoreException e) {
      // The DAG is live, and its caller must hear so.
      System.getLogger(Drafts.class.getName()).log(Level.WARNING, "A draft was not updated", e);
    }
  }

  private Document document(@Nullable Origin origin, String spec) {
    String header = origin == null ? "null" : Json.write(origin);
    return new Document(FORMAT, header + "\n" + spec, clock.instant().plus(LIFETIME));
  }

  private static DocumentKey key(Caller caller, String handle) {
    return new DocumentKey("drafts", owner(caller) + "/" + handle);
  }

  /** The subject's length keeps one caller's handle from spelling another's subject. */
  private static String owner(Caller caller) {
    return caller.subject().length() + ":" + caller.subject();
  }

  private static Refusal unknown(String handle) {
    return new Refusal(
        Refusal.Kind.NOT_FOUND,
        "draft",
        "you have no draft "
            + Choices.quote(handle)
            + " (a draft lasts a day, for the caller who made it, and only the newest "
            + DraftQuota.DRAFTS
            + " are kept)",
        "call apply_spec_patch with a spec or a dag_id for a new one");
  }

  private static Refusal unavailable(StoreException e) {
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "drafts are unavailable: " + e.getMessage(),
        "check AUTOAIR_HOME and storage.url; meanwhile edit the spec yourself and pass it as spec");
  }
}
