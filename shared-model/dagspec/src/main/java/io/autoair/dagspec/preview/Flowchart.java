package io.autoair.dagspec.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.NodeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** A DAG's graph in Mermaid. Nodes go by number, so users' text stands only in escaped labels. */
final class Flowchart {
  /** About 6,000 tokens at two bytes each. */
  private static final int MAX_BYTES = 12_000;

  /** Mermaid refuses to draw more. */
  private static final int MAX_EDGES = 500;

  private static final int LONGEST_LABEL = 80;
  private static final int TOP = -1;

  private final Dag dag;
  private final Map<Integer, List<Node>> members = new HashMap<>();

  /** Each edge, under the index of its later end: with that node it can be drawn. */
  private final Map<Integer, Set<String>> edges = new HashMap<>();

  private int shown;

  Flowchart(Dag dag) {
    this.dag = dag;
    dag.graph().dependencies().forEach(edge -> link(edge.upstream(), edge.downstream(), " --> "));
    for (Node node : dag.nodes()) {
      link(node.links().outputs(), node, " --> ");
      List<String> setups = node.links().teardown();
      link(setups == null ? List.of() : setups, node, " -.-> ");
    }
    int bytes = 0;
    int edgeCount = 0;
    for (Node node : dag.nodes()) {
      Set<String> added = edges.getOrDefault(node.index(), Set.of());
      bytes += (declaration(node) + String.join("", added)).getBytes(UTF_8).length;
      edgeCount += added.size();
      if (bytes > MAX_BYTES || edgeCount > MAX_EDGES) {
        break;
      }
      Node group = node.group();
      members
          .computeIfAbsent(group == null ? TOP : group.index(), key -> new ArrayList<>())
          .add(node);
      shown++;
    }
  }

  int omitted() {
    return dag.nodes().size() - shown;
  }

  String mermaid() {
    StringBuilder text = new StringBuilder("flowchart LR\n");
    declareMembers(TOP, text);
    if (omitted() > 0) {
      text.append("  more[\"").append(omitted()).append(" more not shown\"]\n");
    }
    for (int index = 0; index < shown; index++) {
      edges.getOrDefault(index, Set.of()).forEach(text::append);
    }
    return text.toString();
  }

  private void link(List<String> upstreamIds, Node downstream, String arrow) {
    for (String id : upstreamIds) {
      Node upstream = dag.node(id);
      if (upstream != null) {
        link(upstream, downstream, arrow);
      }
    }
  }

  private void link(Node upstream, Node downstream, String arrow) {
    edges
        .computeIfAbsent(
            Math.max(upstream.index(), downstream.index()), key -> new LinkedHashSet<>())
        .add("  n" + upstream.index() + arrow + "n" + downstream.index() + "\n");
  }

  private void declareMembers(int group, StringBuilder text) {
    for (Node node : members.getOrDefault(group, List.of())) {
      text.append(declaration(node));
      if (node.kind() == NodeKind.GROUP) {
        declareMembers(node.index(), text);
        text.append("  end\n");
      }
    }
  }

  private static String declaration(Node node) {
    String name = escaped(node.localId());
    String mapped = node.mapping() == null ? "" : ", mapped";
    if (node.kind() == NodeKind.GROUP) {
      return "  subgraph n" + node.index() + "[\"" + name + mapped + "\"]\n";
    }
    String role = node.links().teardown() != null ? ", teardown" : "";
    return "  n%s[\"%s<br>%s%s%s\"]\n"
        .formatted(
            node.index(),
            name,
            escaped(kind(node)),
            mapped,
            node.links().setup() ? ", setup" : role);
  }

  private static String kind(Node node) {
    CatalogClass type = node.type();
    if (node.kind() == NodeKind.OPERATOR) {
      return node.classPath().substring(node.classPath().lastIndexOf('.') + 1);
    }
    return type == null ? node.kind().toString() : type.name();
  }

  /** Mermaid reads HTML and Markdown in a label, so all else becomes a character code. */
  private static String escaped(String text) {
    int[] points = StringUtils.abbreviate(text, LONGEST_LABEL).codePoints().toArray();
    StringBuilder label = new StringBuilder();
    for (int i = 0; i < points.length; i++) {
      boolean insideWord =
          "_-.".indexOf(points[i]) >= 0
              && i > 0
              && i + 1 < points.length
              && Character.isLetterOrDigit(points[i - 1])
              && Character.isLetterOrDigit(points[i + 1]);
      if (insideWord || Character.isLetterOrDigit(points[i])) {
        label.appendCodePoint(points[i]);
      } else {
        label.append('#').append(points[i]).append(';');
      }
    }
    return label.toString();
  }
}
