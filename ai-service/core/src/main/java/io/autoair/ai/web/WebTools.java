package io.autoair.ai.web;

import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.research.FetchDoc;
import io.autoair.runtime.configuration.Configuration;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Answers {@code fetch_doc}, and loads its HTTP client at the first call. */
public final class WebTools {
  private final Configuration configuration;
  private final Clock clock;
  private @Nullable Fetcher fetcher;

  public WebTools(Configuration configuration, Clock clock) {
    this.configuration = configuration;
    this.clock = clock;
  }

  public void bind(Handlers handlers) {
    handlers.bind(FetchDoc.OPERATION, (caller, input) -> fetcher().fetch(caller, input));
  }

  private synchronized Fetcher fetcher() {
    if (fetcher == null) {
      fetcher = new Fetcher(configuration.researchDomains(), Network.internet(), clock);
    }
    return fetcher;
  }
}
