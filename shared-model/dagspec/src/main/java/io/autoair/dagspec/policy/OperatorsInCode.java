package io.autoair.dagspec.policy;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.model.Snippet;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The operators that Python names: by importing, calling, subclassing or decorating with one. */
final class OperatorsInCode {
  private final Catalog catalog;

  /** All snippets share one file, so one may use what another imports. */
  private final Map<String, String> imported = new HashMap<>();

  OperatorsInCode(Catalog catalog, List<Snippet> snippets) {
    this.catalog = catalog;
    for (Snippet snippet : snippets) {
      for (Syntax node : snippet.code().tree().all(SyntaxKind.IMPORTED)) {
        imported.put(node.imported().boundName(), node.imported().boundPath());
      }
    }
  }

  /** Gives each as an import path or {@code @task.name}, with its line. */
  void find(Snippet snippet, BiConsumer<String, Integer> found) {
    for (Syntax node : snippet.code().tree().nodes()) {
      String path = node.is(SyntaxKind.IMPORTED) ? node.imported().boundPath() : path(node);
      if (path != null) {
        named(path, catalog).forEach(name -> found.accept(name, node.line()));
        String decorator = decorator(node, path);
        if (decorator != null) {
          found.accept("@task." + decorator, node.line());
        }
      }
    }
  }

  /** The operators that a path may mean. Outside the catalog, only a name's ending tells. */
  static List<String> named(String path, Catalog catalog) {
    String name = OperatorRules.shortName(path);
    List<CatalogClass> types = catalog.named(path);
    if (types.isEmpty()
        && (name.endsWith("Operator")
            || name.endsWith("Sensor")
            || !catalog.named(name).isEmpty())) {
      List<String> alike = operators(catalog.named(name));
      if (alike.isEmpty() && !catalog.named(name).isEmpty()) {
        return List.of();
      }
      return Stream.concat(Stream.of(path), alike.stream()).toList();
    }
    return operators(types);
  }

  private static List<String> operators(List<CatalogClass> types) {
    return types.stream().filter(type -> type.isA("BaseOperator")).map(CatalogClass::path).toList();
  }

  private @Nullable String path(Syntax node) {
    String dotted = node.dottedName();
    if (dotted == null) {
      return node.is(SyntaxKind.ATTRIBUTE) ? node.name() : null;
    }
    String first = StringUtils.substringBefore(dotted, '.');
    return imported.getOrDefault(first, first) + dotted.substring(first.length());
  }

  private @Nullable String decorator(Syntax node, String path) {
    if (node.is(SyntaxKind.ATTRIBUTE) && catalog.decorator(node.name()) != null) {
      return isTask(StringUtils.substringBeforeLast(path, "."), node.child(0)) ? node.name() : null;
    }
    boolean bare = !node.is(SyntaxKind.IMPORTED) && !node.isChildOf(SyntaxKind.ATTRIBUTE, 0);
    return bare && isTask(path, node) ? "python" : null;
  }

  /** A parameter or a loop's variable is often called {@code task} too. */
  private static boolean isTask(String path, Syntax node) {
    return path.equals("task")
        ? node.is(SyntaxKind.NAME) && node.variable() == null
        : path.startsWith("airflow.") && path.endsWith(".task");
  }
}
