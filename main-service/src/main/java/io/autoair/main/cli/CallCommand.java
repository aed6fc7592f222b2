package io.autoair.main.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Json;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "call", description = "Runs any tool as the local user, and prints its result.")
final class CallCommand implements Callable<Integer> {
  private static final Set<String> NOT_DONE = Set.of("invalid", "conflict");

  private final Shell shell;

  @Parameters(index = "0", paramLabel = "TOOL", description = "Such as list_operators.")
  String tool = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "JSON",
      description = "The arguments, or - to read them from standard input.")
  String json = "{}";

  CallCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    JsonNode arguments = json.equals("-") ? fromInput() : Json.read("arguments", json);
    JsonNode result =
        Json.MAPPER.valueToTree(shell.dispatcher().call(shell.caller(), tool, arguments));
    shell.print(result);
    boolean failed =
        !result.path("valid").asBoolean(true) || NOT_DONE.contains(result.path("status").asText());
    return failed ? Exit.FINDINGS : Exit.CLEAN;
  }

  private JsonNode fromInput() throws IOException {
    byte[] bytes = shell.in().readNBytes(Json.MAX_REQUEST_BYTES + 1);
    if (bytes.length > Json.MAX_REQUEST_BYTES) {
      throw Json.tooLarge();
    }
    return Json.read("arguments", bytes);
  }
}
