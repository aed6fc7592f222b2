package io.autoair.main.cli;

import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.store.DocumentStore;
import io.autoair.runtime.store.StoreCopy;
import io.autoair.runtime.store.StoreCopy.Conflict;
import io.autoair.runtime.store.StoreCopy.Copied;
import io.autoair.runtime.store.StoreCopy.Fate;
import io.autoair.runtime.store.StoreException;
import io.autoair.runtime.store.Stores;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "store", description = "Moves and backs up the store.")
final class StoreCommand {
  private static final String STORE =
      "A store's URL, a SQLite file, a folder with store.db, or the word storage.url for the"
          + " configured store.";
  private static final int CONFLICTS_SHOWN = 20;
  private static final int PROGRESS_STEP = 5_000;

  private final Shell shell;

  StoreCommand(Shell shell) {
    this.shell = shell;
  }

  @Command(name = "copy", description = "Copies every document of one store to another.")
  int copy(
      @Parameters(paramLabel = "FROM", description = STORE) String from,
      @Parameters(paramLabel = "TO", description = "The same.") String to,
      @Option(names = "--overwrite", description = "Replace the documents that differ in TO.")
          boolean overwrite)
      throws NoSuchFileException {
    Configuration configuration = shell.configuration();
    Logging.toStandardError(configuration.debug());
    String fromUrl = url(from, configuration);
    Optional<Path> missing = Stores.file(fromUrl).filter(Files::notExists);
    if (missing.isPresent()) {
      throw new NoSuchFileException(missing.get().toString());
    }
    try (DocumentStore source = Stores.at("FROM", fromUrl, Clock.systemUTC());
        DocumentStore target = Stores.at("TO", url(to, configuration), Clock.systemUTC())) {
      StoreCopy.Result result = new StoreCopy(source, target, overwrite).run(this::progress);
      return result instanceof Copied copied ? report(copied) : report((Conflict) result);
    } catch (StoreException e) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE, e.getMessage() + "; a new run goes on where this one stopped");
    }
  }

  private String url(String given, Configuration configuration) {
    if (given.equals("storage.url")) {
      return Stores.url(configuration);
    } else if (Stores.isUrl(given)) {
      return given;
    }
    Path path = configuration.resolve(given);
    return Files.isDirectory(path) || given.endsWith("/")
        ? Stores.urlInFolder(path)
        : Stores.urlOfFile(path);
  }

  private void progress(int documents) {
    if (documents > 0 && documents % PROGRESS_STEP == 0) {
      shell.say(documents + " documents so far");
    }
  }

  private int report(Copied copied) {
    if (copied.fates().isEmpty()) {
      // A backup of a mistyped database must not pass for one.
      throw new Refusal(
          Refusal.Kind.NOT_FOUND, "FROM holds no documents", "check its path or its database");
    }
    Map<String, List<Fate>> byCollection = new TreeMap<>();
    copied
        .fates()
        .forEach(
            (key, fate) ->
                byCollection
                    .computeIfAbsent(key.collection(), name -> new ArrayList<>())
                    .add(fate));
    byCollection.forEach(
        (collection, fates) ->
            shell
                .out()
                .printf(
                    "%s: %s copied, %s replaced, %s already there%n",
                    collection,
                    Collections.frequency(fates, Fate.COPIED),
                    Collections.frequency(fates, Fate.REPLACED),
                    Collections.frequency(fates, Fate.ALREADY_THERE)));
    if (copied.onlyInTarget() > 0) {
      shell.out().println("only in TO, and left alone: " + copied.onlyInTarget());
    }
    if (!copied.consistent()) {
      shell.say(
          "FROM kept changing, so each document is whole but they are not of one moment; stop its"
              + " writers and run this again with --overwrite");
    }
    return copied.consistent() ? Exit.CLEAN : Exit.FINDINGS;
  }

  private int report(Conflict conflict) {
    conflict.keys().stream()
        .limit(CONFLICTS_SHOWN)
        .forEach(key -> shell.out().println("differs: " + key.collection() + " " + key.id()));
    shell.say(
        "TO has other data in %s of the documents, and keeps it; %s. Copy to a new store, or pass --overwrite"
            .formatted(
                conflict.keys().size(),
                conflict.written() == 0
                    ? "nothing was copied"
                    : "the copy stopped after " + conflict.written()));
    return Exit.FINDINGS;
  }
}
