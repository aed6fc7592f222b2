package io.autoair.main;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.main.catalog.ChosenCatalog;
import io.autoair.operations.OperationTable;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.runtime.catalog.CatalogTools;
import io.autoair.runtime.configuration.Configuration;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;

/**
 * The composition root. Every command passes through here before its first answer, so a feature
 * opens its files and loads its data on first use.
 */
public final class MainService {
  private MainService() {}

  public static Dispatcher dispatcher(Configuration configuration) {
    Handlers handlers = new Handlers();
    // Catalog
    Supplier<Catalog> catalog = new ChosenCatalog(configuration, Clock.systemUTC());
    new CatalogTools(catalog, List.of()).bind(handlers);

    // Specs and saved DAGs

    return new Dispatcher(OperationTable.all(), handlers, configuration.policy());
  }
}
