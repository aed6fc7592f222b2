package io.autoair.dagspec.generation;

import io.autoair.dagspec.graph.DefinitionOrder;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.GroupInputs;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.python.PythonBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What stands inside {@code with DAG(...)}: one statement for each node, then the dependencies. */
final class Body {
  private final List<Node> nodes;
  private final Names names;
  private final Variables variables;
  private final TaskCalls calls;
  private final GroupInputs groupInputs;
  private final Dependencies dependencies;
  private final Printer out = new Printer(true);
  private final List<Node> open = new ArrayList<>();
  private boolean atBlockStart = true;
  private @Nullable String endsFunction;
  private @Nullable String knownIds;

  Body(Dag dag, Names names, Variables variables, TaskCalls calls, GroupInputs groupInputs) {
    this.nodes = DefinitionOrder.of(dag).nodes();
    this.names = names;
    this.variables = variables;
    this.calls = calls;
    this.groupInputs = groupInputs;
    this.dependencies = new Dependencies(dag, names, variables);
  }

  Printer print() {
    out.open();
    if (variables.dict() != null) {
      separate();
      out.line(variables.dict() + " = {}");
    }
    for (int place = 0; place < nodes.size(); place++) {
      Node node = nodes.get(place);
      enter(node.group());
      switch (node.kind()) {
        case OPERATOR -> assign(node, calls.operator(node));
        case PYTHON -> assign(node, calls.function(node));
        case GROUP -> group(node, place);
        case CODE -> code(node);
      }
    }
    enter(null);
    fillIfEmpty();
    dependencies.print(null, out);
    return out;
  }

  /** The name of the function that finds a code node's first and last tasks, if one is needed. */
  @Nullable String endsFunction() {
    return endsFunction;
  }

  private void assign(Node node, Py call) {
    separate();
    out.statement(variables.of(node) + " = ", call, "");
  }

  private void group(Node group, int place) {
    if (group.mapping() != null) {
      defineMapped(group, place);
      return;
    }
    int end = endOfRun(group, place);
    Node block = open.isEmpty() ? null : open.get(open.size() - 1);
    boolean aloneInBlock =
        atBlockStart && (end == nodes.size() || (block != null && !nodes.get(end).isInside(block)));
    // A with block cannot be empty, and linters object to one that is all its parent holds.
    if (end == place + 1 || aloneInBlock) {
      assign(group, calls.group(group));
    } else {
      separate();
      out.statement("with ", calls.group(group), " as " + variables.of(group) + ":");
      push(group);
    }
  }

  private void defineMapped(Node group, int place) {
    boolean firstInFunction =
        atBlockStart && !open.isEmpty() && open.get(open.size() - 1).mapping() != null;
    out.blankLines(firstInFunction ? 0 : 1);
    out.statement("@", calls.group(group), "");
    List<Py> parameters = groupInputs.of(group).stream().map(Py::name).toList();
    out.statement("def ", Py.call(variables.function(group), parameters), ":");
    push(group);
    for (Node member : nodes.subList(place + 1, endOfRun(group, place))) {
      Node around = member.mappedGroup();
      if (names.namedByCode(member) != null && around != null && around.index() == group.index()) {
        out.line("global " + variables.of(member));
        atBlockStart = false;
      }
    }
  }

  private void code(Node node) {
    PythonBlock block = Objects.requireNonNull(node.statements());
    Dependencies.Ends ends = dependencies.ends(node);
    if (ends != null) {
      endsFunction = endsFunction == null ? names.near("ends_of_new_tasks") : endsFunction;
      knownIds = knownIds == null ? names.near("known_ids") : knownIds;
      separate();
      out.statement(knownIds + " = ", new Py.Atom("set(" + names.dag() + ".task_ids)", true), "");
    }
    if (!block.isEmpty()) {
      separate();
      out.line("# fmt: off");
      out.verbatim(block.indented(out.indent()));
      out.line("# fmt: on");
    }
    if (ends != null && endsFunction != null && knownIds != null) {
      separate();
      String both = ends.first() + ", " + ends.last();
      if (node.mappedGroup() != null) {
        out.statement("global ", Py.name(both), "");
      }
      out.statement(
          both + " = ",
          Py.call(endsFunction, List.of(Py.name(names.dag()), Py.name(knownIds))),
          "");
    }
  }

  /** Closes blocks that do not hold this group, and opens it again if it is not open. */
  private void enter(@Nullable Node group) {
    while (!open.isEmpty() && !holds(open.get(open.size() - 1), group)) {
      Node closed = open.remove(open.size() - 1);
      fillIfEmpty();
      if (closed.mapping() != null) {
        dependencies.print(closed, out);
      }
      out.close();
      if (closed.mapping() != null) {
        assign(closed, calls.function(closed));
      }
    }
    if (group != null && (open.isEmpty() || open.get(open.size() - 1).index() != group.index())) {
      separate();
      out.statement("with ", Py.name(variables.of(group)), ":");
      push(group);
    }
  }

  private void push(Node group) {
    open.add(group);
    out.open();
    atBlockStart = true;
  }

  private void fillIfEmpty() {
    if (atBlockStart) {
      out.line("pass");
    }
    atBlockStart = false;
  }

  private void separate() {
    out.blankLines(atBlockStart ? 0 : 1);
    atBlockStart = false;
  }

  /** The place after the members that directly follow a group. */
  private int endOfRun(Node group, int place) {
    int end = place + 1;
    while (end < nodes.size() && nodes.get(end).isInside(group)) {
      end++;
    }
    return end;
  }

  private static boolean holds(Node block, @Nullable Node group) {
    return group != null && (group.index() == block.index() || group.isInside(block));
  }
}
