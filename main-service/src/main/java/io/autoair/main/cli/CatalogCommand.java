package io.autoair.main.cli;

import io.autoair.dagspec.catalog.Catalog;
import io.autoair.main.catalog.Introspection;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.Configuration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "catalog",
    description = "Prints the catalog of an Airflow environment, to use as catalog.file elsewhere.")
final class CatalogCommand implements Callable<Integer> {
  private final Shell shell;

  @Option(
      names = "--python",
      paramLabel = "PATH",
      description = "Airflow's interpreter, in place of AUTOAIR_AIRFLOW_PYTHON.")
  @Nullable String python;

  @Option(
      names = "--module",
      paramLabel = "NAME",
      description =
          "A module or package with your own operators, besides catalog.modules. Repeatable.")
  List<String> modules = new ArrayList<>();

  CatalogCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    Configuration configuration =
        (python == null ? shell : shell.with("AUTOAIR_AIRFLOW_PYTHON", python)).configuration();
    Path interpreter =
        configuration
            .airflowPython()
            .orElseThrow(
                () ->
                    new Refusal(
                        Refusal.Kind.UNAVAILABLE,
                        "no Airflow interpreter is set",
                        "pass --python PATH, or set AUTOAIR_AIRFLOW_PYTHON"));
    shell.say("importing the providers and plugins of " + interpreter);
    modules.addAll(configuration.catalogModules());
    String json = Introspection.of(interpreter, modules, configuration).run().json();
    Catalog.parse(json)
        .environment()
        .problems()
        .forEach(problem -> shell.say("warning: " + problem));
    shell.out().print(json);
    return Exit.CLEAN;
  }
}
