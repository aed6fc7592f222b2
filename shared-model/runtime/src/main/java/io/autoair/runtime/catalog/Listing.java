package io.autoair.runtime.catalog;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.catalog.Environment;
import io.autoair.dagspec.catalog.PackagedText;
import io.autoair.dagspec.catalog.Parameter;
import io.autoair.dagspec.catalog.Removal;
import io.autoair.dagspec.catalog.Removals;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.operations.Refusal;
import io.autoair.operations.catalog.CatalogItem;
import io.autoair.operations.catalog.GetOperatorSchema;
import io.autoair.runtime.search.Topic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A catalog as agents read it: each entry under the name that a spec uses, with a summary. */
final class Listing {
  static final String DECORATOR_PREFIX = "@task.";

  private record Prose(String summary, String keywords) {}

  private static final Map<String, Prose> PROSE = new HashMap<>();

  static {
    for (String line : PackagedText.of(Listing.class, "summaries.tsv").lines().toList()) {
      String[] cells = line.split("\t", -1);
      if (cells.length > 1) {
        PROSE.put(cells[0], new Prose(cells[1], cells.length > 2 ? cells[2] : ""));
      }
    }
  }

  private final Catalog catalog;
  private final Map<String, CatalogClass> byName = new LinkedHashMap<>();
  private final List<Topic> topics = new ArrayList<>();

  Listing(Catalog catalog) {
    this.catalog = catalog;
    Stream.concat(catalog.classes().stream(), catalog.decorators().stream())
        .sorted(Comparator.comparing(CatalogClass::kind).thenComparing(CatalogClass::name))
        .forEach(type -> byName.put(name(type), type));
    byName.values().forEach(type -> topics.add(topic(type)));
  }

  Catalog catalog() {
    return catalog;
  }

  Collection<CatalogClass> all() {
    return byName.values();
  }

  List<Topic> topics() {
    return topics;
  }

  CatalogClass of(Topic topic) {
    return Objects.requireNonNull(byName.get(topic.name()));
  }

  CatalogItem item(CatalogClass type) {
    List<String> required =
        type.parameters().values().stream()
            .filter(Parameter::required)
            .map(Parameter::name)
            .toList();
    return new CatalogItem(
        name(type), type.path(), kind(type), type.provider(), summary(type), required);
  }

  /** The entry that an agent means, or a refusal that leads to it. */
  CatalogClass find(String given) {
    String name = given.strip();
    List<CatalogClass> classes = catalog.named(name);
    if (classes.size() > 1) {
      throw refusal(
          "several classes are named '" + name + "'",
          "use one of " + classes.stream().map(CatalogClass::path).toList());
    }
    String attribute = name.replaceFirst("^@?(airflow\\.sdk\\.)?task(\\.|$)", "");
    CatalogClass found =
        classes.isEmpty()
            ? catalog.decorator(attribute.isEmpty() && !name.isEmpty() ? "python" : attribute)
            : classes.get(0);
    if (found == null) {
      throw unknown(name);
    }
    return found;
  }

  private Refusal unknown(String name) {
    Removal removal = Removals.importPath(name);
    if (removal != null) {
      return refusal("'" + name + "' is Airflow 2's name", removal.advice());
    }
    String missing = "the catalog has no '" + name + "'";
    for (Environment.Problem problem : catalog.environment().problems()) {
      if (name.startsWith(problem.source())) {
        return refusal(
            missing + ", as " + problem.source() + " failed with " + problem.error(),
            "repair that in Airflow's environment");
      }
    }
    return refusal(
        missing,
        Spelling.nearest(name, byName.keySet())
            .or(() -> Spelling.nearest(name.substring(name.lastIndexOf('.') + 1), byName.keySet()))
            .map(nearest -> "did you mean '" + nearest + "'?")
            .orElse(
                "search with list_operators. A spec can still use an installed class by its full"
                    + " path; AUTOAIR_AIRFLOW_PYTHON adds your providers to the catalog"));
  }

  private static Refusal refusal(String cause, String fix) {
    return new Refusal(Refusal.Kind.NOT_FOUND, "operator", cause, fix);
  }

  private Topic topic(CatalogClass type) {
    Prose prose = prose(type);
    String details =
        type.parameters().values().stream()
            .filter(parameter -> !isCommon(type, parameter))
            .map(Parameter::name)
            .collect(Collectors.joining(" ", type.path() + " " + kind(type) + " ", ""));
    return new Topic(
        kind(type),
        name(type),
        Objects.requireNonNullElse(summary(type), ""),
        GetOperatorSchema.OPERATION.name(),
        prose == null ? "" : prose.keywords(),
        details);
  }

  /** Whether every task has this parameter, so that it says nothing about this one. */
  static boolean isCommon(CatalogClass type, Parameter parameter) {
    return parameter.declaredBy().equals("BaseOperator") && !type.name().equals("BaseOperator");
  }

  private String name(CatalogClass type) {
    if (type.kind() == CatalogClass.Kind.DECORATOR) {
      return DECORATOR_PREFIX + type.name();
    }
    return catalog.named(type.name()).size() == 1 ? type.name() : type.path();
  }

  private static String kind(CatalogClass type) {
    return type.kind().name().toLowerCase(Locale.ROOT);
  }

  private @Nullable String summary(CatalogClass type) {
    Prose prose = prose(type);
    return prose == null ? catalog.summary(type) : prose.summary();
  }

  /** Ours is only for the bundled classes, not for another that shares a name with one. */
  private static @Nullable Prose prose(CatalogClass type) {
    if (type.kind() == CatalogClass.Kind.DECORATOR) {
      return PROSE.get(DECORATOR_PREFIX + type.name());
    }
    return Catalog.bundled().named(type.path()).isEmpty() ? null : PROSE.get(type.name());
  }
}
