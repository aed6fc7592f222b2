package io.autoair.dagspec.graph;

import io.autoair.dagspec.model.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A depth-first walk with a stack of its own, so that a chain of any length fits. */
public final class DepthFirst {
  private static final int UNSEEN = -1;
  private static final int DONE = -2;

  private DepthFirst() {}

  /**
   * Orders nodes so that each comes after what it needs, and otherwise as given.
   *
   * @param count how many nodes the DAG has
   * @param onCycle gets a view of each cycle met: every node needs the next, and the last the first
   */
  public static List<Node> order(
      List<Node> nodes, int count, Function<Node, List<Node>> needs, Consumer<List<Node>> onCycle) {
    int[] place = new int[count];
    Arrays.fill(place, UNSEEN);
    List<Node> ordered = new ArrayList<>(nodes.size());
    List<Node> trail = new ArrayList<>();
    List<Iterator<Node>> remaining = new ArrayList<>(List.of(nodes.iterator()));
    while (!remaining.isEmpty()) {
      Iterator<Node> candidates = remaining.get(remaining.size() - 1);
      if (!candidates.hasNext()) {
        remaining.remove(remaining.size() - 1);
        if (!trail.isEmpty()) {
          Node finished = trail.remove(trail.size() - 1);
          place[finished.index()] = DONE;
          ordered.add(finished);
        }
        continue;
      }
      Node node = candidates.next();
      if (place[node.index()] == UNSEEN) {
        place[node.index()] = trail.size();
        trail.add(node);
        remaining.add(needs.apply(node).iterator());
      } else if (place[node.index()] != DONE) {
        onCycle.accept(trail.subList(place[node.index()], trail.size()));
      }
    }
    return ordered;
  }
}
