package io.autoair.main.cli;

import io.autoair.operations.Profile;
import io.autoair.runtime.mcp.McpEndpoint;
import io.autoair.runtime.mcp.StdioTransport;
import io.autoair.runtime.serving.Listening;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "mcp",
    description =
        "Serves MCP on standard input and output, as the local user; or over HTTP with no sign-in.")
class McpCommand implements Callable<Integer> {
  private final Shell shell;

  @Option(names = "--http", description = "Serve streamable HTTP instead.")
  boolean http;

  @Mixin Listening listening = new Listening(8766);

  @Option(names = "--profile", description = "List only the tools to author, operate or research.")
  @Nullable Profile profile;

  McpCommand(Shell shell) {
    this.shell = shell;
  }

  boolean noAuth() {
    return true;
  }

  @Override
  public Integer call() throws IOException {
    if (http) {
      return HttpMode.serve(shell, listening, noAuth(), profile);
    }
    new StdioTransport(
            new McpEndpoint(shell.dispatcher()).listing(profile), shell.caller(), shell.out())
        .serve(shell.in());
    return Exit.CLEAN;
  }
}
