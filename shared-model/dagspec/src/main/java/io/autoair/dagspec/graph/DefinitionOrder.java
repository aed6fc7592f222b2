package io.autoair.dagspec.graph;

import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.python.PythonCode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a Python file must define the nodes: each after those whose variables it
 * reads, a group's members together where that is possible, and otherwise as in the spec.
 */
public final class DefinitionOrder {
  private final Dag dag;
  private final int count;
  private final List<List<Node>> reads = new ArrayList<>();
  private final List<Node> nodes;

  private DefinitionOrder(Dag dag) {
    this.dag = dag;
    count = dag.nodes().size();
    dag.nodes().forEach(node -> reads.add(reads(dag, node)));
    nodes = DepthFirst.order(groupByGroup(dag), count, this::needs, cycle -> {});
  }

  public static DefinitionOrder of(Dag dag) {
    return new DefinitionOrder(dag);
  }

  public List<Node> nodes() {
    return nodes;
  }

  /** Mapped groups whose members cannot stand together. Each is one function, so they must. */
  public List<Node> splitGroups() {
    Map<Integer, Node> split = new LinkedHashMap<>();
    for (int place = 1; place < nodes.size(); place++) {
      Node before = nodes.get(place - 1);
      for (Node group = nodes.get(place).mappedGroup();
          group != null;
          group = group.mappedGroup()) {
        if (before.index() != group.index() && !before.isInside(group)) {
          split.put(group.index(), group);
        }
      }
    }
    return List.copyOf(split.values());
  }

  /** Nodes that the author's Python names before they can be defined. */
  public List<Node> namedTooEarly() {
    Map<Integer, Node> early = new LinkedHashMap<>();
    BitSet defined = new BitSet(count);
    for (Node reader : nodes) {
      for (Node source : named(dag, reader)) {
        // A mapped group's variable is set once its function has run.
        if (!defined.get(source.index()) || (source.mapping() != null && reader.isInside(source))) {
          early.put(source.index(), source);
        }
      }
      defined.set(reader.index());
    }
    return List.copyOf(early.values());
  }

  private List<Node> needs(Node node) {
    if (node.group() == null) {
      return reads.get(node.index());
    }
    List<Node> needed = new ArrayList<>(reads.get(node.index()));
    needed.add(node.group());
    return needed;
  }

  /** Orders each group's direct members, where a group needs all that its members read outside. */
  private List<Node> groupByGroup(Dag dag) {
    List<List<Node>> siblingNeeds = new ArrayList<>();
    List<List<Node>> members = new ArrayList<>();
    List<Node> top = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      siblingNeeds.add(new ArrayList<>(0));
      members.add(new ArrayList<>(0));
    }
    for (Node node : dag.nodes()) {
      for (Node source : reads.get(node.index())) {
        for (Node reader = node; reader != null; reader = reader.group()) {
          Node sibling = siblingAround(source, reader.group());
          if (sibling != null) {
            siblingNeeds.get(reader.index()).add(sibling);
            break;
          }
        }
      }
    }
    for (Node node :
        DepthFirst.order(dag.nodes(), count, each -> siblingNeeds.get(each.index()), cycle -> {})) {
      (node.group() == null ? top : members.get(node.group().index())).add(node);
    }
    List<Node> flat = new ArrayList<>(count);
    flatten(top, members, flat);
    return flat;
  }

  private static void flatten(List<Node> level, List<List<Node>> members, List<Node> flat) {
    for (Node node : level) {
      flat.add(node);
      flatten(members.get(node.index()), members, flat);
    }
  }

  /** The direct member of {@code parent} that is the node, or holds it. */
  private static @Nullable Node siblingAround(Node node, @Nullable Node parent) {
    for (Node around = node; around != null; around = around.group()) {
      Node holder = around.group();
      if (holder == null ? parent == null : parent != null && holder.index() == parent.index()) {
        return around;
      }
    }
    return null;
  }

  private static List<Node> reads(Dag dag, Node node) {
    List<Node> found = new ArrayList<>(0);
    for (String id : node.links().outputs()) {
      Node source = dag.node(id);
      if (source != null) {
        found.add(source);
      }
    }
    found.addAll(named(dag, node));
    return found;
  }

  private static List<Node> named(Dag dag, Node node) {
    List<Node> found = new ArrayList<>(0);
    if (node.statements() != null) {
      found.addAll(named(dag, node.statements()));
    }
    node.walk(
        (value, path) -> {
          if (value instanceof Value.Expression expression) {
            found.addAll(named(dag, expression.code()));
          }
        });
    return found;
  }

  private static List<Node> named(Dag dag, PythonCode code) {
    List<Node> found = new ArrayList<>();

    for (String name : code.freeNames()) {
      Node node = dag.providedNames().node(name);
      if (node != null) {
        found.add(node);
      }
    }
    return found;
  }
}
