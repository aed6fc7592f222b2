package io.autoair.main.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.operations.Sha256;
import io.autoair.operations.catalog.ExportCatalog;
import io.autoair.operations.dispatch.Handlers;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands the catalog to AI services, which ask every few seconds whether it has changed. */
public final class CatalogExport {
  private record Hashed(Catalog catalog, String hash) {}

  private final Supplier<Catalog> catalog;
  private volatile @Nullable Hashed last;

  public CatalogExport(Supplier<Catalog> catalog) {
    this.catalog = catalog;
  }

  public void bind(Handlers handlers) {
    handlers.bind(ExportCatalog.OPERATION, (caller, input) -> export(input));
  }

  private ExportCatalog.Output export(ExportCatalog.Input input) {
    Catalog current = catalog.get();
    Hashed hashed = last;
    if (hashed == null || !hashed.catalog().equals(current)) {
      hashed = new Hashed(current, Sha256.hex(current.json().getBytes(UTF_8)));
      last = hashed;
    }
    boolean known = hashed.hash().equals(input.knownHash());
    return new ExportCatalog.Output(hashed.hash(), known ? null : current.json());
  }
}
