package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.NodeKind;
import io.autoair.dagspec.rules.code.BranchTargets;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The ids that a branching operator is told to follow. */
final class FollowedIds {
  private FollowedIds() {}

  static void tasks(Call call, Argument argument, List<String> none) {
    Literals.words(argument).forEach(word -> check(call, word, false, true));
  }

  static void tasksOrGroups(Call call, Argument argument, List<String> none) {
    Literals.words(argument).forEach(word -> check(call, word, true, true));
  }

  /** Each option is an id, unless the map that the operand names gives one for it. */
  static void options(Call call, Argument options, List<String> map) {
    Argument mapping = call.get(map.get(0));
    if (mapping != null && mapping.value().isUnknown()) {
      return;
    }
    Map<String, Argument> ids = mapping == null ? Map.of() : mapping.entries();
    for (Literals.Word option : Literals.words(options)) {
      Argument id = ids.get(option.text());
      if (id == null) {
        check(call, option, true, false);
      } else {
        tasksOrGroups(call, id, List.of());
      }
    }
  }

  private static void check(Call call, Literals.Word id, boolean groupsToo, boolean replaceable) {
    Dag dag = call.dag();
    Node branch = call.task();
    Node target = dag.node(id.text());
    if (branch == null || Literals.hasJinja(id.text())) {
      return;
    }
    if (target == null) {
      if (!dag.incomplete() && !dag.hasUnlistedTasks()) {
        call.findings().add(unknown(dag, id, replaceable));
      }
    } else if (target.kind() == NodeKind.GROUP && !groupsToo) {
      call.findings()
          .add(
              BranchTargets.UNKNOWN.at(
                  id.path(),
                  quote(id.text())
                      + " is a group, which this operator cannot follow; name its first tasks"));
    } else if (target.isTask()
        && dag.graph().upstream(target).stream().noneMatch(node -> node.index() == branch.index())
        && !dag.hasUnlistedTasks()) {
      call.findings()
          .add(
              BranchTargets.DISTANT.at(
                  id.path(),
                  "%s does not come directly after %s, so the branch does not choose it; add %s to its after"
                      .formatted(quote(id.text()), quote(branch.id()), quote(branch.id()))));
    }
  }

  private static Finding unknown(Dag dag, Literals.Word id, boolean replaceable) {
    Node bare = dag.providedNames().node(id.text());
    Optional<String> meant =
        bare != null
            ? Optional.of(bare.id())
            : Spelling.nearest(id.text(), dag.nodesById().keySet());
    String cause = "no task has the id " + quote(id.text()) + "; ";
    if (meant.isEmpty()) {
      return BranchTargets.UNKNOWN.at(id.path(), cause + "name a task that comes after this one");
    }
    String message = cause + "did you mean " + quote(meant.get()) + "?";
    return replaceable
        ? BranchTargets.UNKNOWN.at(
            id.path(), message, PatchOperation.replace(id.path(), meant.get()))
        : BranchTargets.UNKNOWN.at(id.path(), message);
  }
}
