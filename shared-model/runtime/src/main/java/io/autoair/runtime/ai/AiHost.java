package io.autoair.runtime.ai;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.operations.dispatch.Calls;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.store.DocumentStore;
import java.time.Clock;
import java.util.function.Supplier;

/**
 * What a process lends to the AI tier.
 *
 * @param store connects at its first use
 * @param calls ready once the handlers are bound, so ask for it inside a handler
 */
public record AiHost(
    Configuration configuration,
    Clock clock,
    DocumentStore store,
    Supplier<Catalog> catalog,
    Supplier<Calls> calls) {}
