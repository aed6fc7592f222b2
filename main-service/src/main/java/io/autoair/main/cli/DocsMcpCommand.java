package io.autoair.main.cli;

import io.autoair.main.MainService;
import io.autoair.operations.Caller;
import io.autoair.runtime.mcp.McpEndpoint;
import io.autoair.runtime.mcp.StdioTransport;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
    name = "docs-mcp",
    description = "Serves the manual and the guides alone, with no configuration.")
final class DocsMcpCommand implements Callable<Integer> {
  private final Shell shell;

  DocsMcpCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Logging.toStandardError(false);
    new StdioTransport(new McpEndpoint(MainService.docs()), Caller.local(), shell.out())
        .serve(shell.in());
    return Exit.CLEAN;
  }
}
