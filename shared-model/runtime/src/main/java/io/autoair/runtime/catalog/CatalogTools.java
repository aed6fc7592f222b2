package io.autoair.runtime.catalog;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.CatalogClass.Kind;
import io.autoair.dagspec.catalog.Environment;
import io.autoair.dagspec.schema.NodeKinds;
import io.autoair.dagspec.schema.SpecSchema;
import io.autoair.operations.Caller;
import io.autoair.operations.Page;
import io.autoair.operations.catalog.CatalogItem;
import io.autoair.operations.catalog.GetDagspecSchema;
import io.autoair.operations.catalog.GetOperatorSchema;
import io.autoair.operations.catalog.ListNodeKinds;
import io.autoair.operations.catalog.ListNotifiers;
import io.autoair.operations.catalog.ListOperators;
import io.autoair.operations.catalog.SearchKnowledge;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.runtime.search.Topic;
import io.autoair.runtime.search.TopicSearch;
import io.autoair.runtime.search.TopicSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the catalog's tools and resources. */
public final class CatalogTools {
  private static final int HITS = 10;
  private static final int ITEMS = 75;

  /** The resource {@code autoair://operators}. */
  public record Overview(Environment environment, List<CatalogItem> items) {}

  private final Supplier<Catalog> catalog;
  private final List<TopicSource> sources;
  private final TopicSearch search = new TopicSearch();
  private @Nullable Listing listing;

  /** {@code sources} are searched beside the catalog. */
  public CatalogTools(Supplier<Catalog> catalog, List<TopicSource> sources) {
    this.catalog = catalog;
    this.sources = sources;
  }

  public void bind(Handlers handlers) {
    handlers
        .bind(SearchKnowledge.OPERATION, this::search)
        .bind(ListOperators.OPERATION, (caller, input) -> operators(input))
        .bind(ListNotifiers.OPERATION, (caller, input) -> notifiers(input))
        .bind(
            GetOperatorSchema.OPERATION,
            (caller, input) -> schema(input.operator(), input.includeInherited()))
        .bind(ListNodeKinds.OPERATION, (caller, input) -> Page.of(NodeKinds.all(), input, ITEMS))
        .bind(
            GetDagspecSchema.OPERATION,
            (caller, input) -> new GetDagspecSchema.Output(SpecSchema.json()))
        .bind(GetDagspecSchema.RESOURCE, (caller, none) -> SpecSchema.json())
        .bind(ListOperators.RESOURCE, (caller, none) -> overview())
        .bind(GetOperatorSchema.RESOURCE, (caller, name) -> schema(name, true));
  }

  private Page<SearchKnowledge.Hit> search(Caller caller, SearchKnowledge.Input input) {
    List<Topic> topics = new ArrayList<>(listing().topics());
    for (NodeKinds.Kind kind : NodeKinds.all()) {
      String keys = String.join(" ", kind.keys());
      topics.add(
          new Topic(
              "node_kind",
              kind.kind(),
              kind.description(),
              ListNodeKinds.OPERATION.name(),
              "node kind",
              keys));
    }
    for (TopicSource source : sources) {
      if (caller.permissions().contains(source.permission())) {
        topics.addAll(source.topics(caller));
      }
    }
    return Page.of(search.search(topics, input.query()), input, HITS)
        .map(hit -> new SearchKnowledge.Hit(hit.kind(), hit.name(), hit.summary(), hit.readWith()));
  }

  private Page<CatalogItem> operators(ListOperators.Input input) {
    Listing current = listing();
    String query = Objects.requireNonNullElse(input.query(), "");
    String provider = Objects.requireNonNullElse(input.provider(), "");
    String providerPart = provider.toLowerCase(Locale.ROOT).replace('.', '-');
    Set<Kind> kinds =
        input.kind() == null
            ? Set.of(Kind.OPERATOR, Kind.SENSOR, Kind.DECORATOR)
            : Set.of(input.kind());
    Stream<CatalogClass> ranked =
        query.isBlank()
            ? current.all().stream()
            : search.search(current.topics(), query).stream().map(current::of);
    List<CatalogClass> found =
        ranked
            .filter(type -> kinds.contains(type.kind()) && type.provider().contains(providerPart))
            .toList();
    return Page.of(found, input, query.isBlank() ? ITEMS : HITS).map(current::item);
  }

  private Page<CatalogItem> notifiers(ListNotifiers.Input input) {
    return operators(
        new ListOperators.Input(null, Kind.NOTIFIER, null, input.offset(), input.limit()));
  }

  private GetOperatorSchema.Output schema(String name, boolean includeInherited) {
    Listing current = listing();
    CatalogClass type = current.find(name);
    return OperatorSchema.of(type, current.item(type), includeInherited);
  }

  private Overview overview() {
    Listing current = listing();
    return new Overview(
        current.catalog().environment(), current.all().stream().map(current::item).toList());
  }

  private synchronized Listing listing() {
    Catalog current = catalog.get();
    if (listing == null || !listing.catalog().equals(current)) {
      listing = new Listing(current);
    }
    return listing;
  }
}
