package io.autoair.ai.app;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.catalog.ExportCatalog;
import io.autoair.operations.dispatch.Remote;
import io.autoair.runtime.peer.Unreachable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The main service's catalog, fetched again only when its hash changes. The AI service has no
 * credentials of its own, so it asks as the caller who needs the catalog.
 */
final class MainsCatalog implements Supplier<Catalog> {
  private static final Duration RECHECK = Duration.ofSeconds(5);
  private static final ThreadLocal<@Nullable Caller> ASKING = new ThreadLocal<>();

  private record Copy(Catalog catalog, String hash, Instant checked) {}

  private final Remote main;
  private final Clock clock;
  private final Lock checking = new ReentrantLock();
  private volatile @Nullable Copy copy;

  MainsCatalog(Remote main, Clock clock) {
    this.main = main;
    this.clock = clock;
  }

  /** Runs a handler, which may use the catalog on its thread. */
  Object onBehalfOf(Caller caller, Supplier<Object> handler) {
    Caller outer = ASKING.get();
    ASKING.set(caller);
    try {
      return handler.get();
    } finally {
      ASKING.set(outer);
    }
  }

  @Override
  public Catalog get() {
    Copy held = copy;
    if (held == null) {
      return first();
    }
    // While one call checks, the others go on with what there is.
    if (clock.instant().isBefore(held.checked().plus(RECHECK)) || !checking.tryLock()) {
      return held.catalog();
    }
    try {
      return keep(fetch(held));
    } catch (Unreachable outage) {
      return keep(new Copy(held.catalog(), held.hash(), clock.instant()));
    } finally {
      checking.unlock();
    }
  }

  private synchronized Catalog first() {
    Copy held = copy;
    return held == null ? keep(fetch(null)) : held.catalog();
  }

  private Copy fetch(@Nullable Copy held) {
    Caller caller = Objects.requireNonNull(ASKING.get(), "the catalog was used outside a call");
    ExportCatalog.Input input = new ExportCatalog.Input(held == null ? null : held.hash());
    ExportCatalog.Output answer =
        Json.bind(main.call(caller, ExportCatalog.OPERATION, input), ExportCatalog.Output.class);
    String json = answer.catalog();
    Catalog catalog = json == null ? Objects.requireNonNull(held).catalog() : Catalog.parse(json);
    return new Copy(catalog, answer.hash(), clock.instant());
  }

  private Catalog keep(Copy latest) {
    copy = latest;
    return latest.catalog();
  }
}
