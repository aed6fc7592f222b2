package io.autoair.ai.knowledge;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.operations.Caller;
import io.autoair.operations.Operation;
import io.autoair.operations.OperationTable;
import io.autoair.operations.Permission;
import io.autoair.operations.catalog.SearchKnowledge;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.dispatch.Policy;
import io.autoair.operations.knowledge.KbAdmin;
import io.autoair.operations.knowledge.KbSearch;
import io.autoair.runtime.catalog.CatalogTools;
import io.autoair.runtime.search.TopicSource;
import io.autoair.runtime.store.DocumentStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** The knowledge base and the catalog's search behind a Dispatcher, as one replica has them. */
record Knowledge(Dispatcher dispatcher) {
  static final Caller ADMIN = new Caller("ada", EnumSet.allOf(Permission.class));

  static Knowledge on(DocumentStore store, Clock clock, Policy policy) {
    Handlers handlers = new Handlers();
    TopicSource guides = KnowledgeTools.bind(store, clock, handlers);
    new CatalogTools(Catalog::bundled, List.of(guides)).bind(handlers);
    List<Operation<?, ?>> operations = new ArrayList<>(OperationTable.docs().operations());
    operations.addAll(
        List.of(SearchKnowledge.OPERATION, KbAdmin.LIST, KbAdmin.GET, KbAdmin.PUT, KbAdmin.REVERT));
    OperationTable table = new OperationTable(operations, OperationTable.docs().resources());
    return new Knowledge(new Dispatcher(table, handlers, policy));
  }

  <I extends Record, O> O call(Operation<I, O> operation, I input) {
    return dispatcher.call(ADMIN, operation, input);
  }

  List<String> kbSearch(String query) {
    return call(KbSearch.OPERATION, new KbSearch.Input(query, null, null, null))
        .map(KbSearch.Hit::name)
        .items();
  }

  List<String> searchKnowledge(String query) {
    return call(SearchKnowledge.OPERATION, new SearchKnowledge.Input(query, null, null))
        .map(SearchKnowledge.Hit::name)
        .items();
  }
}
