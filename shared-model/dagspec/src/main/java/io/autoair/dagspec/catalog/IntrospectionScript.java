package io.autoair.dagspec.catalog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The Python program that makes a catalog. Write its files into one folder and run {@code python
 * introspect.py OUTPUT [MODULE...]} with Airflow's interpreter.
 */
public final class IntrospectionScript {
  public static final String ENTRY_POINT = "introspect.py";

  private static final List<String> FILES =
      List.of(
          ENTRY_POINT,
          "catalog_constructors.py",
          "catalog_discovery.py",
          "catalog_entries.py",
          "catalog_types.py",
          "corrections.json");

  private IntrospectionScript() {}

  /** File name to text. */
  public static Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    for (String name : FILES) {
      files.put(name, PackagedText.of(IntrospectionScript.class, "introspection/" + name));
    }
    return files;
  }
}
