package io.autoair.main.cli;

import io.autoair.main.MainService;
import io.autoair.main.serving.Server;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.runtime.http.LocalToken;
import io.autoair.runtime.http.Loopback;
import io.autoair.runtime.http.Routes;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Serves MCP and REST over HTTP, behind a local token.",
    showDefaultValues = true)
final class ServeCommand implements Callable<Integer> {
  private final Shell shell;

  @Option(names = "--host", description = "A loopback address.")
  String host = "127.0.0.1";

  @Option(names = "--port", description = "0 takes a free one.")
  int port = 8765;

  ServeCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    if (!Loopback.includes(host)) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "--host",
          Choices.quote(host)
              + " is not a loopback address, and the local token is for this machine alone",
          "use 127.0.0.1");
    }
    if (port < 0 || port > 65_535) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT, "--port", port + " is not a port", "use 0 to 65535");
    }
    Configuration configuration = shell.configuration();
    configuration.secretKey(); // A missing key stops the start, rather than some later call.
    Optional<String> configured = configuration.localToken();
    String token =
        configured.isPresent() ? configured.get() : LocalToken.keptIn(configuration.home());
    // A token that the user chose may be a shared secret, and this output may end in a log.
    String shown = configured.isPresent() ? "<your server.local_token>" : token;
    Routes routes = new Routes(MainService.dispatcher(configuration), new LocalToken(token));
    Server.run(
        new Server.Plan(
            host,
            port,
            configuration.debug(),
            routes,
            boundPort -> {
              String url = "http://" + (host.equals("::1") ? "[::1]" : host) + ":" + boundPort;
              shell
                  .out()
                  .print(
                      routes.servesMcp()
                          ? welcome(url, shown, configuration)
                          : "AutoAir REST at "
                              + url
                              + "/api/operations/ (features.mcp is false), with the token "
                              + shown
                              + "\n");
            }));
    return Exit.CLEAN;
  }

  private static String welcome(String url, String token, Configuration configuration) {
    return """
        AutoAir MCP at %1$s/mcp/ (DAGs are saved to %3$s)
        To connect Claude Code:

          claude mcp add --transport http autoair %1$s/mcp/ --header "Authorization: Bearer %2$s"

        """
        .formatted(url, token, configuration.dagsFolder());
  }
}
