package io.autoair.main.saving;

import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.main.iam.DagAccess;
import io.autoair.operations.Caller;
import io.autoair.operations.Refusal;
import java.util.Optional;

/** The one way for a caller to reach a saved DAG: it refuses a DAG of another team. */
final class PermittedDags {
  private final DeployTarget target;
  private final LiveDags liveDags;
  private final DagIndex index;
  private final DagAccess access;

  PermittedDags(DeployTarget target, Specs specs, DagAccess access) {
    this.target = target;
    this.liveDags = new LiveDags(specs);
    this.index = new DagIndex(target, access, new Drift(target, liveDags));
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

  /** The same, for a DAG that need not be saved. */
  Optional<LiveDag> look(Caller caller, String dagId) {
    access.requireAirflowAllows(caller, dagId);
    return target.read(dagId, files -> find(caller, dagId, files));
  }

  /** For comparing only, so it asks nobody's access. */
  Optional<String> etag(String dagId) {
    return target.read(dagId, files -> liveDags.find(dagId, files).map(LiveDag::etag));
  }

  Optional<LiveDag> find(Caller caller, String dagId, TargetFiles files) {
    Optional<LiveDag> live = liveDags.find(dagId, files);
    if (live.isPresent() && access.bindsToTeams(caller)) {
      access.requireTeam(caller, dagId, live.get().team());
    }
    return live;
  }

  LiveDag require(Caller caller, String dagId, TargetFiles files) {
    return find(caller, dagId, files).orElseThrow(() -> unknown(caller, dagId, files));
  }

  Refusal unknown(Caller caller, String dagId, TargetFiles files) {
    return LiveDags.unknown(dagId, files, () -> index.nearest(caller, dagId, files));
  }
}
