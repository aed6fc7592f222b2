package io.autoair.main.saving;

import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.operations.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells which listed DAGs were changed outside AutoAir, and reads one again only if it changed. */
final class Drift {
  /** The files of a DAG that had not drifted. */
  private record Known(List<String> paths, List<Optional<?>> revisions) {}

  private final DeployTarget target;
  private final LiveDags liveDags;
  private final Map<String, Known> known = new ConcurrentHashMap<>();

  Drift(DeployTarget target, LiveDags liveDags) {
    this.target = target;
    this.liveDags = liveDags;
  }

  boolean of(String dagId, TargetFiles files) {
    Known before = known.get(dagId);
    if (before != null && before.revisions().equals(revisions(before.paths(), files))) {
      return false;
    }
    known.remove(dagId);
    try {
      Optional<LiveDag> live = liveDags.find(dagId, files);
      if (live.flatMap(LiveDag::drift).isPresent()) {
        // Without the DAG's lock, a write in progress looks the same.
        return target.read(
            dagId, whole -> liveDags.find(dagId, whole).flatMap(LiveDag::drift).isPresent());
      }
      live.ifPresent(dag -> remember(dag, files));
      return false;
    } catch (Refusal unreadable) {
      // One DAG, such as a newer release's, must not cost the whole list.
      return false;
    }
  }

  void keepOnly(Set<String> dagIds) {
    known.keySet().retainAll(dagIds);
  }

  private void remember(LiveDag dag, TargetFiles files) {
    List<String> paths = new ArrayList<>(dag.files().keySet());
    paths.add(dag.paths().manifest());
    List<Optional<?>> revisions = revisions(paths, files);
    if (revisions.stream().allMatch(Optional::isPresent)) {
      known.put(dag.paths().dagId(), new Known(paths, revisions));
    }
  }

  private static List<Optional<?>> revisions(List<String> paths, TargetFiles files) {
    return paths.stream().<Optional<?>>map(files::revision).toList();
  }
}
