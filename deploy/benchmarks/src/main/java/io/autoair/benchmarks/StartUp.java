package io.autoair.benchmarks;

import java.io.IOException;

/** From starting a stdio server to its first answers, beside FastMCP. */
final class StartUp {
  private static final int STARTS = 11;

  private final Samples initialized = new Samples();
  private final Samples listed = new Samples();

  private StartUp() {}

  static void run(Programs programs) throws IOException, InterruptedException {
    // The first start of each makes its caches.
    new StartUp().time(programs, programs.autoair("mcp"));
    new StartUp().time(programs, programs.fastMcp());
    StartUp ours = new StartUp();
    StartUp peer = new StartUp();
    for (int start = 0; start < STARTS; start++) {
      ours.time(programs, programs.autoair("mcp"));
      peer.time(programs, programs.fastMcp());
    }
    Table table =
        new Table(
            "Start on stdio",
            "Until the answer to",
            "`./autoair mcp`, ms",
            "FastMCP, ms",
            "Times faster (at least 0.5)");
    row(table, "initialize", ours.initialized, peer.initialized);
    row(table, "tools/list", ours.listed, peer.listed);
  }

  private static void row(Table table, String method, Samples ours, Samples peer) {
    table.row(method, ours.median(), peer.median(), peer.median() / ours.median());
  }

  private void time(Programs programs, ProcessBuilder server)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Pipe pipe = new Pipe(programs.start(server));
    pipe.exchange(Mcp.INITIALIZE);
    initialized.addSince(start);
    pipe.send(Mcp.INITIALIZED);
    pipe.exchange(Mcp.LIST_TOOLS);
    listed.addSince(start);
    pipe.process().getOutputStream().close();
    pipe.process().waitFor();
  }
}
