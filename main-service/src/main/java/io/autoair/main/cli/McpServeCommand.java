package io.autoair.main.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "mcp-serve", description = "The same as mcp, but callers over HTTP sign in.")
final class McpServeCommand extends McpCommand {
  @Option(names = "--no-auth", description = ServeCommand.NO_AUTH)
  boolean noAuth;

  McpServeCommand(Shell shell) {
    super(shell);
  }

  @Override
  boolean noAuth() {
    return noAuth;
  }
}
