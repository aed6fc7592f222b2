package io.autoair.main.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.IntrospectionScript;
import io.autoair.dagspec.catalog.UnreadableCatalogException;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** An interpreter's catalog, kept on disk until something that it was made from changes. */
final class IntrospectedCatalog implements CatalogSource {
  private static final System.Logger LOG = System.getLogger(IntrospectedCatalog.class.getName());

  /** The cache file. */
  record Kept(String stamp, List<String> watched, String catalog) {}

  private final Introspection introspection;
  private final Path file;
  private final String inputs;
  private List<String> watched = List.of();

  IntrospectedCatalog(Introspection introspection, Path home) {
    this.introspection = introspection;
    Map<String, String> variables = new TreeMap<>(introspection.variables());
    variables.keySet().removeIf(name -> !name.startsWith("AIRFLOW") && !name.startsWith("PYTHON"));
    String identity = introspection.python() + " " + introspection.modules();
    file = home.resolve("catalogs").resolve(digest(identity) + ".json");
    inputs = digest(variables + " " + IntrospectionScript.files());
  }

  @Override
  public String stamp() {
    StringBuilder stamps = new StringBuilder(inputs);
    watched.forEach(path -> stamps.append(CatalogSource.stampOf(Path.of(path))));
    return digest(stamps + CatalogSource.stampOf(introspection.python()));
  }

  @Override
  public Catalog load() {
    try {
      Kept kept = Json.MAPPER.readValue(file.toFile(), Kept.class);
      watched = kept.watched();
      if (kept.stamp().equals(stamp())) {
        return Catalog.parse(kept.catalog());
      }
    } catch (IOException | RuntimeException e) {
      LOG.log(System.Logger.Level.DEBUG, "No usable catalog in " + file, e);
    }
    Introspection.Answer answer = introspection.run();
    watched = answer.watched();
    Catalog catalog = parse(answer.json());
    keep(new Kept(stamp(), watched, answer.json()));
    return catalog;
  }

  private Catalog parse(String json) {
    try {
      return Catalog.parse(json);
    } catch (UnreadableCatalogException e) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          "AUTOAIR_AIRFLOW_PYTHON: " + introspection.python() + ": " + e.getMessage());
    }
  }

  private void keep(Kept kept) {
    try {
      Path folder = Files.createDirectories(file.resolveSibling("."));
      Path draft = Files.writeString(Files.createTempFile(folder, "", ".tmp"), Json.write(kept));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      LOG.log(System.Logger.Level.WARNING, "The catalog could not be kept in " + file + ": " + e);
    }
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }
}
