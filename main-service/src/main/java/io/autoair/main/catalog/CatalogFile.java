package io.autoair.main.catalog;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.UnreadableCatalogException;
import io.autoair.operations.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The file that {@code catalog.file} names. */
record CatalogFile(Path file) implements CatalogSource {
  @Override
  public String stamp() {
    return CatalogSource.stampOf(file);
  }

  @Override
  public Catalog load() {
    try {
      return Catalog.parse(Files.readString(file));
    } catch (UnreadableCatalogException e) {
      throw new Refusal(Refusal.Kind.UNAVAILABLE, "catalog.file: " + file + ": " + e.getMessage());
    } catch (IOException e) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "catalog.file",
          file + (Files.exists(file) ? " cannot be read as UTF-8 text" : " does not exist"),
          "write it with `autoair catalog`, or unset the key");
    }
  }
}
