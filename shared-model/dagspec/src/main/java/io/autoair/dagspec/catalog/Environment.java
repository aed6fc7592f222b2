package io.autoair.dagspec.catalog;

import java.util.List;
import java.util.Map;

/**
 * The Airflow installation that a catalog describes.
 *
 * @param providers package name to version
 * @param problems what could not be read, and so is missing from the catalog
 */
public record Environment(
    String airflowVersion, Map<String, String> providers, List<Problem> problems) {

  /** A provider, module or class that failed, with Python's error. */
  public record Problem(String source, String error) {
    @Override
    public String toString() {
      return source + " is not in the catalog: " + error;
    }
  }
}
