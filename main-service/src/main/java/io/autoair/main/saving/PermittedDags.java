package io.autoair.main.saving;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.autoair.dagspec.validation.Validator;
import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.main.iam.DagAccess;
import io.autoair.operations.Caller;
import java.util.Optional;
import java.util.function.Supplier;

/** The one way for a caller to reach a saved DAG: it refuses a DAG of another team. */
public final class PermittedDags {
  private final DeployTarget target;
  private final LiveDags liveDags;
  private final DagIndex index;
  private final DagAccess access;

  public PermittedDags(DeployTarget target, Supplier<Validator> validator, DagAccess access) {
    this.target = target;
    this.liveDags = new LiveDags(validator);
    this.index = new DagIndex(target, access);
    this.access = access;
  }

  /** For a tool that calls Airflow, which then applies its own rules. */
  void requireTeam(Caller caller, String dagId) {
    if (access.bindsToTeams(caller)) {
      target.read(dagId, files -> find(caller, dagId, files));
    }
  }

  DagAccess access() {
    return access;
  }

  DagIndex index() {
    return index;
  }

  /** Also refuses a DAG that Airflow refuses. */
  LiveDag read(Caller caller, String dagId) {
    access.requireAirflowAllows(caller, dagId);
    return target.read(dagId, files -> require(caller, dagId, files));
  }

  Optional<LiveDag> find(Caller caller, String dagId, TargetFiles files) {
    Optional<LiveDag> live = liveDags.find(dagId, files);
    if (live.isPresent() && access.bindsToTeams(caller)) {
      JsonNode spec =
          live.get().readableSpec().map(JsonNode.class::cast).orElse(MissingNode.getInstance());
      access.requireTeam(caller, dagId, DagAccess.teamOf(spec));
    }
    return live;
  }

  LiveDag require(Caller caller, String dagId, TargetFiles files) {
    return find(caller, dagId, files)
        .orElseThrow(
            () -> LiveDags.unknown(dagId, files, () -> index.nearest(caller, dagId, files)));
  }
}
