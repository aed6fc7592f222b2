package io.autoair.dagspec.model;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The parameters of each mapped group, which its members read with {@code $input}. */
public final class GroupInputs {
  private final Map<Integer, Set<String>> byGroup = new HashMap<>();

  public GroupInputs(Dag dag) {
    for (Node node : dag.nodes()) {
      Mapping mapping = node.mapping();
      if (mapping != null && node.kind() == NodeKind.GROUP) {
        Set<String> names = new LinkedHashSet<>(node.inputs().keySet());
        names.addAll(mapping.expand().keySet());
        byGroup.put(node.index(), names);
      }
      if (node.mappedGroup() != null) {
        node.walk(
            (value, path) -> {
              if (value instanceof Value.GroupInput input) {
                claim(node, input.name());
              }
            });
      }
    }
  }

  public Set<String> of(Node group) {
    return byGroup.getOrDefault(group.index(), Set.of());
  }

  /** Whether a group around this node has the input. */
  public boolean reaches(Node node, String name) {
    Node group = node.mappedGroup();
    return group != null && (of(group).contains(name) || reaches(group, name));
  }

  /** Under {@code expand_kwargs}, a group's parameters are whatever its members read. */
  private void claim(Node member, String name) {
    for (Node group = member.mappedGroup(); group != null; group = group.mappedGroup()) {
      Argument sets = group.mapping() == null ? null : group.mapping().expandKwargs();
      if (sets != null && !reaches(member, name) && mayHave(sets.value(), name)) {
        byGroup.computeIfAbsent(group.index(), index -> new LinkedHashSet<>()).add(name);
      }
    }
  }

  private static boolean mayHave(Value sets, String name) {
    return !(sets instanceof Value.Items list)
        || list.items().stream()
            .allMatch(
                set -> !(set instanceof Value.Entries map) || map.entries().containsKey(name));
  }
}
