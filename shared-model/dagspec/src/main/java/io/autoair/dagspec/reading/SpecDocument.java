package io.autoair.dagspec.reading;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A spec's tree, and the way back from a finding's path to its text. Not thread-safe. */
public final class SpecDocument {
  private record Index(Outline outline, Map<String, Position> positions) {}

  private final ObjectNode tree;
  private final Supplier<Map<String, Position>> positions;
  private @Nullable Index index;

  SpecDocument(ObjectNode tree, Supplier<Map<String, Position>> positions) {
    this.tree = tree;
    this.positions = positions;
  }

  public ObjectNode tree() {
    return tree;
  }

  /** Where a path in patch syntax starts, or else the nearest thing around it. */
  public Position position(String path) {
    if (index == null) {
      index = new Index(Outline.of(tree), positions.get());
    }
    String pointer = index.outline().pointer(path);
    while (!pointer.isEmpty() && !index.positions().containsKey(pointer)) {
      pointer = pointer.substring(0, Math.max(0, pointer.lastIndexOf('/')));
    }
    return index.positions().getOrDefault(pointer, Position.START);
  }
}
