package io.autoair.dagspec.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The classes and task decorators of one Airflow environment. Immutable. */
public final class Catalog {
  private final String json;
  private final Environment environment;
  private final List<CatalogClass> classes;
  private final Map<String, List<CatalogClass>> byName = new HashMap<>();
  private final Map<String, CatalogClass> decorators = new LinkedHashMap<>();
  private final Map<String, String> summaries;
  private final Set<String> contextKeys;
  private final Set<String> macros;
  private final Set<String> sdkNames;
  private final CatalogClass baseOperator;
  private final CatalogClass dag;
  private final CatalogClass taskGroup;

  private static final class Bundled {
    static final Catalog CATALOG = parse(PackagedText.of(Catalog.class, "bundled.json"));
  }

  private Catalog(String json) {
    this.json = json;
    CatalogReader reader = new CatalogReader(json);
    environment = reader.environment();
    summaries = reader.summaries();
    contextKeys = reader.names("context_keys");
    macros = reader.names("macros");
    sdkNames = reader.names("sdk_names");
    List<CatalogClass> found = new ArrayList<>();
    for (CatalogClass type : reader.classes()) {
      if (type.kind() == CatalogClass.Kind.DECORATOR) {
        decorators.put(type.name(), type);
        continue;
      }
      found.add(type);
      index(byName, type.name(), type);
      index(byName, type.path(), type);
      for (String alias : type.aliases()) {
        index(byName, alias, type);
      }
    }
    classes = List.copyOf(found);
    baseOperator = essential(byName, "airflow.sdk.BaseOperator");
    dag = essential(byName, "airflow.sdk.DAG");
    taskGroup = essential(byName, "airflow.sdk.TaskGroup");
  }

  /** The catalog of a plain Airflow installation, which ships with AutoAir. */
  public static Catalog bundled() {
    return Bundled.CATALOG;
  }

  /**
   * Reads the output of {@code autoair catalog}.
   *
   * @throws UnreadableCatalogException when it is something else
   */
  public static Catalog parse(String json) {
    return new Catalog(json);
  }

  /** The text that it was read from. */
  public String json() {
    return json;
  }

  public Environment environment() {
    return environment;
  }

  /** Every class, in the order of their paths. Decorators are not among them. */
  public List<CatalogClass> classes() {
    return classes;
  }

  /** The classes with this short name, import path or alias. */
  public List<CatalogClass> named(String shortNameOrImportPath) {
    return byName.getOrDefault(shortNameOrImportPath, List.of());
  }

  /** The decorator {@code @task.<name>}. */
  public @Nullable CatalogClass decorator(String name) {
    return decorators.get(name);
  }

  public List<CatalogClass> decorators() {
    return List.copyOf(decorators.values());
  }

  public CatalogClass baseOperator() {
    return baseOperator;
  }

  public CatalogClass dag() {
    return dag;
  }

  public CatalogClass taskGroup() {
    return taskGroup;
  }

  /** The first line of a class's docstring. The bundled catalog has none. */
  public @Nullable String summary(CatalogClass type) {
    return summaries.get(type.path());
  }

  /** The keys of the context that templates and task functions get. */
  public Set<String> contextKeys() {
    return contextKeys;
  }

  /** The names under {@code macros.}; a plugin gives {@code plugin} and {@code plugin.macro}. */
  public Set<String> macros() {
    return macros;
  }

  /** What {@code airflow.sdk} exports. */
  public Set<String> sdkNames() {
    return sdkNames;
  }

  private static void index(Map<String, List<CatalogClass>> index, String key, CatalogClass type) {
    List<CatalogClass> all = new ArrayList<>(index.getOrDefault(key, List.of()));
    all.add(type);
    index.put(key, List.copyOf(all));
  }

  private static CatalogClass essential(Map<String, List<CatalogClass>> index, String path) {
    List<CatalogClass> found = index.get(path);
    if (found == null) {
      throw new UnreadableCatalogException("the catalog lacks " + path);
    }
    return found.get(0);
  }
}
