package io.autoair.dagspec.rules.jinja;

import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Value;
import java.util.LinkedHashSet;
import java.util.Set;

/** What a DAG's own arguments change about Jinja. */
final class JinjaEnvironment {
  private final Dag dag;
  private final Set<String> options;
  private final Set<String> macros;

  JinjaEnvironment(Dag dag) {
    this.dag = dag;
    options = keys("jinja_environment_kwargs");
    macros = keys("user_defined_macros");
  }

  /** Other delimiters or extensions make another language, which we do not judge. */
  boolean hasOwnSyntax() {
    return dag.value("jinja_environment_kwargs").isUnknown()
        || options.stream()
            .anyMatch(
                option ->
                    option.equals("extensions")
                        || option.endsWith("_string")
                        || option.endsWith("_prefix"));
  }

  /** Whether an undefined value fails the task, as it does unless the DAG says otherwise. */
  boolean isStrict() {
    return dag.value("template_undefined") instanceof Value.None && !options.contains("undefined");
  }

  boolean isMacro(String name) {
    return macros.contains(name);
  }

  /** Whether a task's templates can read this variable. */
  boolean defines(String name) {
    return (dag.catalog().contextKeys().contains(name) && !Vocabulary.UNSET.contains(name))
        || macros.contains(name)
        || Vocabulary.GLOBALS.contains(name);
  }

  boolean knowsVariables() {
    return !dag.value("user_defined_macros").isUnknown();
  }

  Set<String> variables() {
    Set<String> names = new LinkedHashSet<>(macros);
    dag.catalog().contextKeys().stream().sorted().filter(this::defines).forEach(names::add);
    return names;
  }

  boolean knowsFilters() {
    return !dag.value("user_defined_filters").isUnknown();
  }

  Set<String> ownFilters() {
    return keys("user_defined_filters");
  }

  private Set<String> keys(String argument) {
    return dag.value(argument) instanceof Value.Entries map ? map.entries().keySet() : Set.of();
  }
}
