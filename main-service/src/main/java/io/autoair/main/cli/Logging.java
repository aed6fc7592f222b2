package io.autoair.main.cli;

import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import org.jboss.logmanager.Logger;

/** Sets up the log where Quarkus does not start, whose handler would hold every record back. */
final class Logging {
  private Logging() {}

  static void toStandardError(boolean debug) {
    Handler handler = new ConsoleHandler();
    handler.setLevel(Level.ALL);
    Logger root = Logger.getLogger("");
    root.setHandlers(new Handler[] {handler});
    root.setLevel(Level.WARNING);
    // Ours alone: libraries log by the thousand lines, and may quote a request's credentials.
    Logger.getLogger("io.autoair").setLevel(debug ? Level.FINE : Level.WARNING);
    // On a newer JDK Lucene warns about vector search, which is not used.
    Logger.getLogger("org.apache.lucene").setLevel(Level.SEVERE);
  }
}
