package io.autoair.runtime.audit;

import io.autoair.dagspec.secrets.Scrubber;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.audit.ListAudit;
import io.autoair.operations.dispatch.Auditor;
import io.autoair.runtime.configuration.ConfigurationException;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.JsonDocuments;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes audit entries, under ids that sort the newest first. */
public final class AuditLog implements Auditor {
  static final String MAIN = "audit";
  static final String AI = "ai_audit";

  private static final int FORMAT = 1;
  private static final int CHARACTERS = 300;

  /** Scrubbing comes before the cut, and must not take long either. */
  private static final int LONGEST_SCRUBBED = 4_000;

  private final JsonDocuments<ListAudit.Entry> entries;
  private final Duration retention;
  private final Clock clock;

  private AuditLog(JsonDocuments<ListAudit.Entry> entries, Duration retention, Clock clock) {
    this.entries = entries;
    this.retention = retention;
    this.clock = clock;
  }

  public static AuditLog ofMain(DocumentStore store, Duration retention, Clock clock) {
    return new AuditLog(entries(store, MAIN), retention, clock);
  }

  public static AuditLog ofAi(DocumentStore store, Duration retention, Clock clock) {
    return new AuditLog(entries(store, AI), retention, clock);
  }

  static JsonDocuments<ListAudit.Entry> entries(DocumentStore store, String collection) {
    return new JsonDocuments<>(store, collection, FORMAT, ListAudit.Entry.class);
  }

  @Override
  public void record(
      Caller caller, String operation, SortedMap<String, String> facts, @Nullable Refusal refusal) {
    Instant now = clock.instant();
    long age = Long.MAX_VALUE - ChronoUnit.MICROS.between(Instant.EPOCH, now);
    String id = Long.toHexString(age) + "-" + UUID.randomUUID().toString().substring(0, 8);
    SortedMap<String, String> details = new TreeMap<>(facts);
    details.replaceAll((name, value) -> safe(value));
    String status = Objects.requireNonNullElse(details.remove("status"), "done");
    ListAudit.Entry entry =
        new ListAudit.Entry(
            id,
            now.truncatedTo(ChronoUnit.MILLIS).toString(),
            StringUtils.abbreviate(caller.subject(), CHARACTERS),
            StringUtils.abbreviate(caller.name(), CHARACTERS),
            operation,
            refusal == null ? status : "refused",
            details,
            refusal == null ? null : reason(refusal));
    try {
      entries.add(id, entry, now.plus(retention));
    } catch (Refusal | ConfigurationException noStore) {
      System.getLogger(AuditLog.class.getName())
          .log(Level.WARNING, "The store did not take this audit entry: " + Json.write(entry));
    }
  }

  /** Other refusals may quote any argument, or what another server answered. */
  private static String reason(Refusal refusal) {
    return refusal.kind() == Refusal.Kind.FORBIDDEN
        ? safe(refusal.getMessage())
        : refusal.kind().name().toLowerCase(Locale.ROOT);
  }

  private static String safe(String text) {
    return text.length() > LONGEST_SCRUBBED
        ? "(too long)"
        : StringUtils.abbreviate(new Scrubber().scrub(text), CHARACTERS);
  }
}
