package io.autoair.main.cli;

import io.autoair.runtime.mcp.McpEndpoint;
import io.autoair.runtime.mcp.StdioTransport;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "mcp", description = "Serves MCP on standard input and output, as the local user.")
final class McpCommand implements Callable<Integer> {
  private final Shell shell;

  McpCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    new StdioTransport(new McpEndpoint(shell.dispatcher()), shell.caller(), shell.out())
        .serve(shell.in());
    return Exit.CLEAN;
  }
}
