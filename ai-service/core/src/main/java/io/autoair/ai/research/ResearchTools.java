package io.autoair.ai.research;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.research.GetPackageInfo;
import io.autoair.operations.research.ListInstalledPackages;
import io.autoair.operations.research.ReadSource;
import io.autoair.operations.research.SearchInstalledDocs;
import io.autoair.runtime.configuration.Configuration;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Answers the tools that read installed packages. */
public final class ResearchTools {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Configuration configuration;
  private final Clock clock;
  private final Duration patience;
  private @Nullable SourceIndex index;

  public ResearchTools(Configuration configuration, Clock clock) {
    this(configuration, clock, PATIENCE);
  }

  ResearchTools(Configuration configuration, Clock clock, Duration patience) {
    this.configuration = configuration;
    this.clock = clock;
    this.patience = patience;
  }

  public void bind(Handlers handlers) {
    handlers
        .bind(SearchInstalledDocs.OPERATION, (caller, input) -> index().search(folders(), input))
        .bind(ReadSource.OPERATION, (caller, input) -> new SourceReader(folders()).read(input))
        .bind(
            ListInstalledPackages.OPERATION, (caller, input) -> new Packages(folders()).list(input))
        .bind(
            GetPackageInfo.OPERATION,
            (caller, input) -> new Packages(folders()).info(input.name()));
  }

  private List<Folder> folders() {
    return Folders.of(configuration);
  }

  /** Each choice of folders has its own, so that processes with different ones can share a home. */
  private synchronized SourceIndex index() {
    if (index == null) {
      String choice = configuration.researchPaths() + " " + configuration.airflowPython();
      String name = Entries.FORMAT + "-" + UUID.nameUUIDFromBytes(choice.getBytes(UTF_8));
      index = new SourceIndex(configuration.home().resolve("research/" + name), clock, patience);
    }
    return index;
  }
}
