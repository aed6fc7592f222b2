package io.autoair.main.cli;

import io.autoair.runtime.serving.Listening;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description =
        "Serves MCP and REST over HTTP. Callers bring an Airflow token, or with no Airflow a local one.")
final class ServeCommand implements Callable<Integer> {
  static final String NO_AUTH = "Ask for no token, and give everyone iam.anonymous_roles.";

  private final Shell shell;

  @Mixin Listening listening = new Listening(8765);

  @Option(names = "--no-auth", description = NO_AUTH)
  boolean noAuth;

  ServeCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    return HttpMode.serve(shell, listening, noAuth, null);
  }
}
