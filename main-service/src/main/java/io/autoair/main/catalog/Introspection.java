package io.autoair.main.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.dagspec.catalog.IntrospectionScript;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Asks Airflow's interpreter for its catalog.
 *
 * @param modules modules and packages with the user's own operators
 * @param variables the interpreter's whole environment
 */
public record Introspection(Path python, List<String> modules, Map<String, String> variables) {
  private static final int LIMIT_MINUTES = 10;
  private static final int ERROR_LINES = 3;

  /**
   * What the interpreter answered.
   *
   * @param watched the files and folders whose change would change the catalog
   */
  public record Answer(String json, List<String> watched) {}

  /** With this process's environment, less AutoAir's own settings, which hold its secrets. */
  public static Introspection of(Path python, List<String> modules, Configuration configuration) {
    Map<String, String> variables = new TreeMap<>(System.getenv());
    variables.keySet().removeIf(name -> name.startsWith("AUTOAIR_"));
    configuration.airflowHome().ifPresent(home -> variables.put("AIRFLOW_HOME", home.toString()));
    return new Introspection(python, modules, variables);
  }

  /** Takes from two seconds to a few minutes, by the number of providers. */
  public Answer run() {
    if (!Files.isRegularFile(python) || !Files.isExecutable(python)) {
      throw failure("is not a program");
    }
    try {
      Path folder = Files.createTempDirectory("autoair-catalog");
      try {
        return runIn(folder);
      } finally {
        try (Stream<Path> files = Files.walk(folder)) {
          files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
        }
      }
    } catch (IOException e) {
      throw failure("could not be run (" + e.getMessage() + ")");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("was interrupted");
    }
  }

  private Answer runIn(Path folder) throws IOException, InterruptedException {
    for (Map.Entry<String, String> file : IntrospectionScript.files().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    Path output = folder.resolve("catalog.json");
    Path watched = folder.resolve("watched.txt");
    Path errors = folder.resolve("errors.txt");
    Path script = folder.resolve(IntrospectionScript.ENTRY_POINT);
    List<String> command = new ArrayList<>();
    Stream.of(python, "-B", script, "--watched", watched, "--", output)
        .forEach(word -> command.add(word.toString()));
    command.addAll(modules);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(errors.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
        throw failure("did not finish within " + LIMIT_MINUTES + " minutes");
      }
    } finally {
      process.destroyForcibly();
    }
    if (process.exitValue() != 0 || !Files.exists(output)) {
      List<String> lines = new String(Files.readAllBytes(errors), UTF_8).strip().lines().toList();
      List<String> last = lines.subList(Math.max(0, lines.size() - ERROR_LINES), lines.size());
      throw failure(
          "gave no catalog (exit code %d: %s)"
              .formatted(process.exitValue(), String.join(" ", last).strip()));
    }
    return new Answer(Files.readString(output), Files.readAllLines(watched));
  }

  private Refusal failure(String what) {
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "AUTOAIR_AIRFLOW_PYTHON",
        python + " " + what,
        "name the Python in which `import airflow.sdk` works, or unset it for the bundled catalog");
  }
}
