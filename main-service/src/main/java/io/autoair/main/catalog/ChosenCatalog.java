package io.autoair.main.catalog;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.Environment;
import io.autoair.runtime.configuration.Configuration;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The catalog that the configuration asks for, loaded on first use and again when its source
 * changes. One that cannot be had is a refusal: the bundled one never stands in for it.
 */
public final class ChosenCatalog implements Supplier<Catalog> {
  private static final System.Logger LOG = System.getLogger(ChosenCatalog.class.getName());
  private static final Duration RECHECK = Duration.ofSeconds(5);

  private record Loaded(Catalog catalog, String stamp, Instant checked) {}

  private final Configuration configuration;
  private final Clock clock;
  private final boolean bundled;
  private @Nullable CatalogSource source;
  private volatile @Nullable Loaded loaded;

  public ChosenCatalog(Configuration configuration, Clock clock) {
    this.configuration = configuration;
    this.clock = clock;
    bundled = configuration.catalogFile().isEmpty() && configuration.airflowPython().isEmpty();
  }

  @Override
  public Catalog get() {
    if (bundled) {
      return Catalog.bundled();
    }
    Loaded last = loaded;
    return last != null && clock.instant().isBefore(last.checked().plus(RECHECK))
        ? last.catalog()
        : refresh();
  }

  private synchronized Catalog refresh() {
    if (source == null) {
      source = source();
    }
    Loaded last = loaded;
    Catalog catalog =
        last != null && last.stamp().equals(source.stamp()) ? last.catalog() : load(source);
    loaded = new Loaded(catalog, source.stamp(), clock.instant());
    return catalog;
  }

  private static Catalog load(CatalogSource source) {
    Catalog catalog = source.load();
    for (Environment.Problem problem : catalog.environment().problems()) {
      LOG.log(System.Logger.Level.WARNING, problem.toString());
    }
    return catalog;
  }

  private CatalogSource source() {
    if (configuration.catalogFile().isPresent()) {
      return new CatalogFile(configuration.catalogFile().get());
    }
    Path python = configuration.airflowPython().orElseThrow();
    return new IntrospectedCatalog(
        Introspection.of(python, configuration.catalogModules(), configuration),
        configuration.home());
  }
}
