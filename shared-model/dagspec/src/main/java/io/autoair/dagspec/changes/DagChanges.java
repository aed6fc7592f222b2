package io.autoair.dagspec.changes;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.changes.Change.Kind;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A diff that a reviewer can read. It shows no code, and no value that may be a secret.
 *
 * @param consequences what Airflow will do about the changes
 * @param omitted how many changes and consequences were left out to keep the lists short
 */
public record DagChanges(List<Change> changes, List<Change> consequences, int omitted) {
  /** Null stands for a DAG that does not exist: before its first save, or after its deletion. */
  public static DagChanges between(@Nullable Dag before, @Nullable Dag after, Instant now) {
    Tally tally = new Tally();
    if (before == null && after != null) {
      tally.add(Kind.DAG_ADDED, null, () -> "Adds the DAG " + whole(after));
    } else if (before != null && after == null) {
      tally.add(Kind.DAG_REMOVED, null, () -> "Removes the DAG " + whole(before));
    } else if (before != null && after != null) {
      Facts.of(before).compare(Facts.of(after), Kind.SETTING_CHANGED, null, tally);
    }
    if (after != null) {
      new NodeChanges(before, after, tally).find();
    }
    RunChanges.find(before, after, now, tally);
    return tally.result();
  }

  /** One sentence for each change, then for each consequence, then one for a cut. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    changes.forEach(change -> lines.add(change.words()));
    consequences.forEach(change -> lines.add(change.words()));
    if (omitted > 0) {
      lines.add(omitted + " more are left out; the diff of the code has every change.");
    }
    return lines;
  }

  private static String whole(Dag dag) {
    long tasks = dag.nodes().stream().filter(Node::isTask).count();
    return quote(dag.id()) + ", with " + tasks + (tasks == 1 ? " task." : " tasks.");
  }
}
