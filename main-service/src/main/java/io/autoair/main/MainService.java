package io.autoair.main;

import io.autoair.operations.OperationTable;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.runtime.configuration.Configuration;

/**
 * The composition root. Every command passes through here before its first answer, so a feature
 * opens its files and loads its data on first use.
 */
public final class MainService {
  private MainService() {}

  public static Dispatcher dispatcher(Configuration configuration) {
    Handlers handlers = new Handlers();
    // Catalog

    // Specs and saved DAGs

    return new Dispatcher(OperationTable.all(), handlers, configuration.policy());
  }
}
