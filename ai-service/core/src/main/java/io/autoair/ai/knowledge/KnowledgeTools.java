package io.autoair.ai.knowledge;

import io.autoair.ai.knowledge.Edition.Item;
import io.autoair.operations.Caller;
import io.autoair.operations.Page;
import io.autoair.operations.Permission;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.knowledge.KbSearch;
import io.autoair.operations.knowledge.KbSources;
import io.autoair.operations.knowledge.KbSources.Origin;
import io.autoair.operations.knowledge.KbStatus;
import io.autoair.runtime.Product;
import io.autoair.runtime.search.Topic;
import io.autoair.runtime.search.TopicSearch;
import io.autoair.runtime.search.TopicSource;
import io.autoair.runtime.store.DocumentStore;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Answers the knowledge base's tools and resources. */
public final class KnowledgeTools {
  private static final int HITS = 5;
  static final int SOURCES = 100;

  private final Library library;
  private final TopicSearch search = new TopicSearch();

  private KnowledgeTools(Library library) {
    this.library = library;
  }

  /** Binds the tools and their administration, and returns the guides for other searches. */
  public static TopicSource bind(DocumentStore store, Clock clock, Handlers handlers) {
    Overrides overrides = new Overrides(store);
    Library library = new Library(overrides::all, clock);
    new KnowledgeTools(library).bindReading(handlers);
    new AdminTools(library, overrides, clock).bind(handlers);
    return new Guides(library);
  }

  /** Binds the tools over the bundled documents, with no store. */
  public static void bindBundled(Handlers handlers) {
    new KnowledgeTools(new Library(Map::of, Clock.systemUTC())).bindReading(handlers);
  }

  private record Guides(Library library) implements TopicSource {
    @Override
    public Permission permission() {
      return KbSources.TEXT.permission();
    }

    @Override
    public List<Topic> topics(Caller caller) {
      return library.current().guides();
    }
  }

  private void bindReading(Handlers handlers) {
    handlers
        .bind(KbSearch.OPERATION, (caller, input) -> search(input))
        .bind(KbSources.OPERATION, (caller, input) -> Page.of(sources(), input, SOURCES))
        .bind(KbStatus.OPERATION, (caller, input) -> status())
        .bind(KbSources.LISTING, (caller, none) -> new KbSources.Listing(sources()))
        .bind(KbSources.TEXT, (caller, name) -> text(name));
  }

  private Page<KbSearch.Hit> search(KbSearch.Input input) {
    Edition edition = library.current();
    Stream<KbSearch.Hit> hits =
        search.search(edition.sections(), input.query()).stream().map(edition::hit);
    if (input.source() != null) {
      String source = Edition.find(edition.enabled(), "source", input.source()).article().name();
      hits = hits.filter(hit -> hit.source().equals(source));
    }
    return Page.of(hits.toList(), input, HITS);
  }

  private List<KbSources.Source> sources() {
    return library.current().enabled().stream().map(KnowledgeTools::source).toList();
  }

  private static KbSources.Source source(Item item) {
    Article article = item.article();
    return new KbSources.Source(
        article.name(),
        article.title(),
        item.origin(),
        article.sections().size(),
        KbSources.TEXT.uri().replace("{name}", article.name()));
  }

  private KbSources.Text text(String name) {
    Item item = Edition.find(library.current().enabled(), "name", name);
    Article article = item.article();
    return new KbSources.Text(article.name(), article.title(), item.origin(), article.text());
  }

  private KbStatus.Output status() {
    Edition edition = library.current();
    List<Item> enabled = edition.enabled();
    return new KbStatus.Output(
        Product.VERSION,
        enabled.size(),
        edition.sections().size(),
        (int) enabled.stream().filter(item -> item.origin() == Origin.ADDED).count(),
        (int) enabled.stream().filter(item -> item.origin() == Origin.REPLACED).count(),
        edition.all().size() - enabled.size(),
        library.failure().map(cause -> "The overrides may be out of date: " + cause).orElse(null));
  }
}
