package io.autoair.dagspec.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments, imports and context keys that Airflow 3 removed or moved. */
public final class Removals {
  private record OfClass(String className, Removal removal) {}

  private static final Map<String, List<OfClass>> ARGUMENTS = new HashMap<>();
  private static final Map<String, Removal> IMPORTS = new HashMap<>();
  private static final Map<String, Removal> CONTEXT_KEYS = new HashMap<>();

  static {
    for (String line : PackagedText.of(Removals.class, "removals.tsv").lines().toList()) {
      if (!line.startsWith("#")) {
        add(line.split("\t", -1));
      }
    }
  }

  private Removals() {}

  /** An argument that this class, or an ancestor, took in Airflow 2. */
  public static @Nullable Removal argument(CatalogClass type, String name) {
    for (OfClass candidate : ARGUMENTS.getOrDefault(name, List.of())) {
      // A subclass may have a parameter of its own with the old name.
      boolean ownParameter =
          type.parameters().containsKey(name) && !candidate.removal().stillWorks();
      if (type.isA(candidate.className()) && !ownParameter) {
        return candidate.removal();
      }
    }
    return null;
  }

  /** A module, a name in a module, or a class's bare name. */
  public static @Nullable Removal importPath(String dottedPath) {
    Removal exact = IMPORTS.get(dottedPath);
    if (exact != null) {
      return exact;
    }
    int first = dottedPath.indexOf('.');
    for (int dot = dottedPath.lastIndexOf('.');
        dot > first;
        dot = dottedPath.lastIndexOf('.', dot - 1)) {
      Removal outer = IMPORTS.get(dottedPath.substring(0, dot));
      if (outer != null) {
        return outer.replacement() == null
            ? outer
            : renamed(outer.replacement() + dottedPath.substring(dot), outer.stillWorks());
      }
    }
    return null;
  }

  /** A key that templates and task functions got in Airflow 2. */
  public static @Nullable Removal contextKey(String key) {
    return CONTEXT_KEYS.get(key);
  }

  private static void add(String[] row) {
    String name = row[1];
    boolean works = row[2].equals("works");
    Removal removal =
        row.length > 4
            ? new Removal(row[3].equals("-") ? null : row[3], row[4], works)
            : renamed(row[3], works);
    switch (row[0]) {
      case "import" -> IMPORTS.put(name, removal);
      case "context" -> CONTEXT_KEYS.put(name, removal);
      default -> {
        int dot = name.indexOf('.');
        ARGUMENTS
            .computeIfAbsent(name.substring(dot + 1), key -> new ArrayList<>())
            .add(new OfClass(name.substring(0, dot), removal));
      }
    }
  }

  private static Removal renamed(String replacement, boolean stillWorks) {
    return new Removal(replacement, "use '" + replacement + "'", stillWorks);
  }
}
