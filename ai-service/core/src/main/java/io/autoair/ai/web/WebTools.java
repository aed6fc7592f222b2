package io.autoair.ai.web;

import io.autoair.operations.dispatch.Handlers;
import io.autoair.operations.research.FetchDoc;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.http.RateLimit;
import org.jspecify.annotations.Nullable;

/** Answers {@code fetch_doc}, and loads its HTTP client at the first call. */
public final class WebTools {
  private static final int DOWNLOADS_A_MINUTE = 20;

  private final Configuration configuration;
  private @Nullable Fetcher fetcher;

  public WebTools(Configuration configuration) {
    this.configuration = configuration;
  }

  public void bind(Handlers handlers) {
    handlers.bind(FetchDoc.OPERATION, (caller, input) -> fetcher().fetch(caller, input));
  }

  private synchronized Fetcher fetcher() {
    if (fetcher == null) {
      fetcher =
          new Fetcher(
              configuration.researchDomains(),
              Network.internet(),
              new RateLimit(DOWNLOADS_A_MINUTE));
    }
    return fetcher;
  }
}
