package io.autoair.dagspec.changes;

import io.autoair.dagspec.changes.Change.Kind;
import io.autoair.dagspec.secrets.Scrubber;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the first few changes of each kind, so that many of one kind hide none of another. */
final class Tally {
  private static final int MOST_OF_A_KIND = 15;
  private static final Set<Kind> CONSEQUENCES =
      EnumSet.of(Kind.RUNS_START, Kind.RUNS_STOP, Kind.HISTORY_LOST);

  private final Map<Kind, List<Change>> kept = new EnumMap<>(Kind.class);
  private int omitted;

  void add(Kind kind, @Nullable String nodeId, Supplier<String> words) {
    List<Change> alike = kept.computeIfAbsent(kind, unused -> new ArrayList<>());
    if (alike.size() < MOST_OF_A_KIND) {
      alike.add(new Change(kind, nodeId, new Scrubber().scrub(words.get()).replaceAll("\\R", " ")));
    } else {
      omitted++;
    }
  }

  DagChanges result() {
    List<Change> changes = new ArrayList<>();
    List<Change> consequences = new ArrayList<>();
    kept.forEach(
        (kind, alike) -> (CONSEQUENCES.contains(kind) ? consequences : changes).addAll(alike));
    return new DagChanges(List.copyOf(changes), List.copyOf(consequences), omitted);
  }
}
