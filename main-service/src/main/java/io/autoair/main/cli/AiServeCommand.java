package io.autoair.main.cli;

import io.autoair.operations.Refusal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** Lists the command in the help. The launcher runs another jar for it. */
@Command(name = "ai-serve", description = "Serves the AI tools apart from the main service.")
final class AiServeCommand implements Runnable {
  @Unmatched List<String> arguments = new ArrayList<>();

  @Override
  public void run() {
    throw new Refusal(
        Refusal.Kind.BAD_INPUT,
        "this jar is the main service",
        "run `./autoair ai-serve`, or the jar of ai-service/app");
  }
}
