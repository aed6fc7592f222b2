package io.autoair.ai.research;

import io.autoair.operations.Refusal;
import io.autoair.operations.TextPage;
import io.autoair.operations.dispatch.Choices;
import io.autoair.operations.research.ReadSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a file by its path, or a definition by its dotted name, and returns a page of it. */
final class SourceReader {
  private static final int CHARACTERS = 8_000;
  private static final int LONGEST_PATH = 1_000;

  private static final int IMPORTS_FOLLOWED = 3;
  private static final Pattern IMPORT =
      Pattern.compile("\\bfrom (\\w[\\w.]*+) import (\\([^)]{0,9999}+|.*+)");

  private record Place(String path, String text, int line) {}

  private final List<Folder> folders;

  SourceReader(List<Folder> folders) {
    this.folders = folders;
  }

  ReadSource.Output read(ReadSource.Input input) {
    Place place = find(input.path().strip());
    int first = Objects.requireNonNullElse(input.line(), place.line());
    List<String> lines = List.of(place.text().split("\n", -1));
    if (first < 1 || first > lines.size()) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "line",
          "the file has no line " + first,
          "use 1 to " + lines.size());
    }
    String rest = String.join("\n", lines.subList(first - 1, lines.size()));
    TextPage page = TextPage.of(rest, input, CHARACTERS);
    long skipped = rest.chars().limit(page.offset()).filter(c -> c == '\n').count();
    return new ReadSource.Output(
        place.path(), first + (int) skipped, page.text(), page.total(), page.nextOffset());
  }

  private Place find(String given) {
    return Optional.of(given)
        .filter(path -> path.length() <= LONGEST_PATH)
        .flatMap(path -> byPath(path).or(() -> byDottedName(path, IMPORTS_FOLLOWED)))
        .orElseThrow(
            () ->
                new Refusal(
                    Refusal.Kind.NOT_FOUND,
                    "path",
                    Choices.quote(given) + " is absent or may not be read (" + Showable.RULE + ")",
                    "take a path from search_installed_docs"));
  }

  private Optional<Place> byPath(String path) {
    for (Folder folder : folders) {
      // An absolute path, as in a traceback, is taken when it lies in a folder.
      for (String start : List.of(folder.root() + "/", folder.label())) {
        Optional<Place> place =
            path.startsWith(start) ? at(folder, path.substring(start.length())) : Optional.empty();
        if (place.isPresent()) {
          return place;
        }
      }
    }
    return Optional.empty();
  }

  /** The longest start of the name that is a module decides. */
  private Optional<Place> byDottedName(String name, int imports) {
    if (!name.matches("[\\w.]+")) {
      return Optional.empty();
    }
    for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
      String module = name.substring(0, end).replace('.', '/');
      for (Folder folder : folders) {
        Optional<Place> file =
            at(folder, module + "/__init__.py").or(() -> at(folder, module + ".py"));
        if (file.isPresent()) {
          if (end == name.length()) {
            return file;
          }
          String inner = name.substring(end + 1);
          return defined(file.get(), inner).or(() -> imported(file.get(), inner, imports));
        }
      }
    }
    return Optional.empty();
  }

  /** The name that people know, such as airflow.sdk.DAG, is often not where it is defined. */
  private Optional<Place> imported(Place file, String name, int imports) {
    String first = name.split("\\.", 2)[0];
    return IMPORT
        .matcher(file.text())
        .results()
        .filter(line -> imports > 0 && List.of(line.group(2).split("\\W+", -1)).contains(first))
        .findFirst()
        .flatMap(line -> byDottedName(line.group(1) + "." + name, imports - 1));
  }

  private static Optional<Place> defined(Place file, String name) {
    // The last definition is the one that holds, after any overloads.
    return Outline.of(file.path(), file.text()).stream()
        .filter(piece -> piece.name.equals(name))
        .reduce((earlier, later) -> later)
        .map(piece -> new Place(file.path(), file.text(), piece.line));
  }

  private static Optional<Place> at(Folder folder, String path) {
    return folder.read(path).map(text -> new Place(folder.label() + path, text, 1));
  }
}
