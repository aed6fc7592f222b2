package io.autoair.main.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Severity;
import io.autoair.main.cli.SpecFile.Located;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Dispatcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Finds the mistakes in specs. Nothing in them is run.")
final class ValidateCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON,
    SARIF
  }

  private record Report(boolean valid, int specs, List<ObjectNode> findings) {}

  private final Shell shell;
  private final List<Located> findings = new ArrayList<>();
  private int specs;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A spec, a folder of them, or - for standard input.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--format", description = "text (the default), json or sarif.")
  Format format = Format.TEXT;

  @Option(names = "--strict", description = "Exit with 1 on warnings too.")
  boolean strict;

  ValidateCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Dispatcher dispatcher = shell.dispatcher();
    for (String path : paths) {
      if (Files.isDirectory(shell.folder().resolve(path))) {
        checkFolder(dispatcher, path);
      } else {
        check(dispatcher, SpecFile.read(shell, path));
      }
    }
    long errors = count(Severity.ERROR);
    long warnings = count(Severity.WARNING);
    switch (format) {
      case TEXT -> {
        findings.forEach(shell.out()::println);
        shell.say(
            counted(specs, "spec")
                + ", "
                + counted(errors, "error")
                + ", "
                + counted(warnings, "warning"));
      }
      case JSON ->
          shell.print(
              new Report(errors == 0, specs, findings.stream().map(Located::toJson).toList()));
      case SARIF -> shell.print(Sarif.of(findings, shell.folder()));
    }
    return errors > 0 || (strict && warnings > 0) ? Exit.FINDINGS : Exit.CLEAN;
  }

  private void checkFolder(Dispatcher dispatcher, String folder) throws IOException {
    int before = specs;
    for (Path candidate : SpecFolder.candidates(shell.folder().resolve(folder))) {
      SpecFile file =
          SpecFile.read(shell, Path.of(folder).resolve(candidate).normalize().toString());
      if (file.meantAsSpec()) {
        check(dispatcher, file);
      }
    }
    if (specs == before) {
      throw new Refusal(
          Refusal.Kind.NOT_FOUND,
          folder,
          "no spec is in this folder",
          "name one with JSON or YAML files that have dag_id and nodes");
    }
  }

  private void check(Dispatcher dispatcher, SpecFile file) {
    specs++;
    findings.addAll(file.validate(dispatcher));
  }

  private long count(Severity severity) {
    return findings.stream().filter(located -> located.finding().severity() == severity).count();
  }

  private static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
