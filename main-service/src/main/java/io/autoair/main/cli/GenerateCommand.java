package io.autoair.main.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.finding.Severity;
import io.autoair.main.cli.SpecFile.Located;
import io.autoair.operations.Caller;
import io.autoair.operations.Refusal;
import io.autoair.operations.dags.SaveDagSpec;
import io.autoair.operations.dags.WriteResult;
import io.autoair.operations.dags.WriteResult.Status;
import io.autoair.operations.dispatch.Dispatcher;
import io.autoair.operations.specs.GenerateCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "generate", description = "Prints a spec's Python, or writes it to a folder.")
final class GenerateCommand implements Callable<Integer> {
  private final Shell shell;

  @Parameters(paramLabel = "FILE", description = "A spec, or - for standard input.")
  String name = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write the Python and the spec's files here.")
  @Nullable Path output;

  GenerateCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    if (Files.isDirectory(shell.folder().resolve(name))) {
      throw new Refusal(Refusal.Kind.BAD_INPUT, name, "this is a folder", "name one spec in it");
    }
    Dispatcher dispatcher = output == null ? shell.dispatcher() : shell.dispatcherInto(output);
    SpecFile file = SpecFile.read(shell, name);
    List<Located> findings = file.validate(dispatcher);
    findings.forEach(shell.err()::println);
    if (file.document() == null
        || findings.stream().anyMatch(found -> found.finding().severity() == Severity.ERROR)) {
      return Exit.FINDINGS;
    }
    JsonNode spec = file.document().tree();
    return output == null ? print(dispatcher, spec) : write(dispatcher, file, spec, output);
  }

  private int print(Dispatcher dispatcher, JsonNode spec) {
    GenerateCode.Output result =
        dispatcher.call(
            Caller.local(),
            GenerateCode.OPERATION,
            new GenerateCode.Input(spec, null, null, null, null, 0));
    shell.out().print(result.code());
    if (result.note() != null) {
      shell.say(result.note());
    }
    return Exit.CLEAN;
  }

  /** Saving already knows safe file names, atomic writes, and which files are someone else's. */
  private int write(Dispatcher dispatcher, SpecFile file, JsonNode spec, Path folder) {
    WriteResult result = save(dispatcher, spec, false, null);
    if (result.status() == Status.DRY_RUN) {
      result = save(dispatcher, spec, true, result.currentEtag());
    }
    if (result.status() != Status.SAVED && result.status() != Status.UNCHANGED) {
      result.findings().stream()
          .filter(finding -> finding.severity() == Severity.ERROR)
          .map(file::locate)
          .forEach(shell.err()::println);
      shell.say(String.valueOf(result.note()));
      return Exit.FINDINGS;
    }
    shell.out().println(folder.resolve(String.valueOf(result.path())));
    return Exit.CLEAN;
  }

  private static WriteResult save(
      Dispatcher dispatcher, JsonNode spec, boolean confirm, @Nullable String etag) {
    return dispatcher.call(
        Caller.local(),
        SaveDagSpec.OPERATION,
        new SaveDagSpec.Input(spec, null, null, null, confirm, etag, null, null));
  }
}
