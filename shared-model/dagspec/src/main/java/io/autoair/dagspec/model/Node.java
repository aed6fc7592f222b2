package io.autoair.dagspec.model;

import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.python.PythonBlock;
import io.autoair.dagspec.python.PythonFunction;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A task, a group or a block of statements. Compare nodes by {@code index}.
 *
 * @param index the position in {@link Dag#nodes()}
 * @param id Airflow's dotted id
 * @param localId the id as the spec gives it
 * @param classPath an operator's import path; empty for other kinds and for an unknown operator
 * @param type the operator, decorator or {@code TaskGroup}; null for a code node, and for an
 *     operator or decorator that the catalog lacks
 * @param arguments the node's own {@code args}
 * @param defaults the {@code default_args} that reach it: the DAG's, its groups' and its own
 * @param inputs the arguments of a python node's call
 * @param function a python node's code, unless it does not parse
 * @param statements a code node's code, unless it does not parse
 */
public record Node(
    int index,
    String id,
    String localId,
    SpecPath path,
    NodeKind kind,
    @Nullable Node group,
    String classPath,
    @Nullable CatalogClass type,
    Map<String, Argument> arguments,
    Map<String, Argument> defaults,
    Map<String, Argument> inputs,
    @Nullable Mapping mapping,
    @Nullable PythonFunction function,
    @Nullable PythonBlock statements,
    Links links) {

  public boolean isTask() {
    return kind == NodeKind.OPERATOR || kind == NodeKind.PYTHON;
  }

  /** The argument that Airflow will use: the node's own, else one from {@code default_args}. */
  public @Nullable Argument effective(String name) {
    Argument own = arguments.get(name);
    return own != null ? own : defaults.get(name);
  }

  /** The text of an effective argument, if it is text. */
  public @Nullable String effectiveText(String name) {
    Argument argument = effective(name);
    return argument != null && argument.value() instanceof Value.Text text ? text.value() : null;
  }

  /** The nearest enclosing group that is mapped. */
  public @Nullable Node mappedGroup() {
    Node enclosing = group;
    while (enclosing != null && enclosing.mapping == null) {
      enclosing = enclosing.group;
    }
    return enclosing;
  }

  /** Whether this node lies inside that group, at any depth. */
  public boolean isInside(Node other) {
    return group != null && (group.index == other.index || group.isInside(other));
  }

  /** Visits every value that the node itself gives: arguments, inputs and mapping. */
  public void walk(BiConsumer<Value, SpecPath> visitor) {
    for (Argument argument : arguments.values()) {
      argument.walk(visitor);
    }
    for (Argument argument : inputs.values()) {
      argument.walk(visitor);
    }
    if (mapping != null) {
      mapping.walk(visitor);
    }
  }
}
