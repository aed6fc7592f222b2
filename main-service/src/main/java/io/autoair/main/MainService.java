package io.autoair.main;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.validation.Validator;
import io.autoair.main.airflow.AirflowTools;
import io.autoair.main.airflow.MissingObjects;
import io.autoair.main.catalog.ChosenCatalog;
import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.DeployTargets;
import io.autoair.main.iam.DagAccess;
import io.autoair.main.saving.PermittedDags;
import io.autoair.main.saving.ReadTools;
import io.autoair.main.saving.WriteTools;
import io.autoair.main.split.CatalogExport;
import io.autoair.operations.OperationTable;
import io.autoair.operations.Owner;
import io.autoair.operations.dispatch.Calls;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.dispatch.Policy;
import io.autoair.operations.dispatch.Remote;
import io.autoair.runtime.ai.AiHost;
import io.autoair.runtime.ai.AiTier;
import io.autoair.runtime.airflow.Airflow;
import io.autoair.runtime.authoring.AuthoringTools;
import io.autoair.runtime.authoring.Drafts;
import io.autoair.runtime.authoring.SpecInputs;
import io.autoair.runtime.catalog.CatalogTools;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.search.TopicSource;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.Stores;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * The composition root. Every command passes through here before its first answer, so a feature
 * opens its files and loads its data on first use.
 */
public final class MainService {
  private MainService() {}

  /** The bundled knowledge base alone. */
  public static Dispatcher docs() {
    Handlers handlers = new Handlers();
    AiTier.load().bindDocs(handlers);
    return new Dispatcher(OperationTable.docs(), handlers, Policy.everything());
  }

  /** With everything in this process. */
  public static Dispatcher dispatcher(Configuration configuration) {
    return dispatcher(configuration, Optional.empty());
  }

  /**
   * The AI tier is bound beside a remote one too: the guides that it adds to searches lie in the
   * shared store.
   */
  public static Dispatcher dispatcher(Configuration configuration, Optional<Remote> ai) {
    Handlers handlers = new Handlers();
    ai.ifPresent(remote -> handlers.forward(Owner.AI, remote));
    Clock clock = Clock.systemUTC();
    Supplier<Catalog> catalog = new ChosenCatalog(configuration, clock);
    Supplier<Validator> validator = () -> new Validator(catalog.get());
    DeployTarget target = DeployTargets.of(configuration.target(), configuration.home());
    Airflow airflow = new Airflow(configuration);
    PermittedDags dags =
        new PermittedDags(target, validator, new DagAccess(configuration, airflow, clock));
    ReadTools saved = new ReadTools(target, dags);
    DocumentStore store = Stores.of(configuration, clock);
    Drafts drafts = new Drafts(store, clock);
    SpecInputs inputs = new SpecInputs(saved, drafts);

    AtomicReference<Calls> calls = new AtomicReference<>();
    AiHost host = new AiHost(configuration, clock, store, catalog, calls::get);
    List<TopicSource> topics = new ArrayList<>(AiTier.load().bind(host, handlers));
    topics.add(saved.topics());

    new CatalogTools(catalog, topics).bind(handlers);
    new CatalogExport(catalog).bind(handlers);
    new AuthoringTools(validator, inputs, drafts, clock).bind(handlers);
    saved.bind(handlers);

    new AirflowTools(airflow, saved, validator, clock).bind(handlers);
    new WriteTools(
            target,
            validator,
            dags,
            inputs,
            drafts,
            new MissingObjects(airflow),
            configuration.requireBaseEtag())
        .bind(handlers);
    Dispatcher dispatcher = new Dispatcher(OperationTable.all(), handlers, configuration.policy());
    calls.set(dispatcher);
    return dispatcher;
  }
}
