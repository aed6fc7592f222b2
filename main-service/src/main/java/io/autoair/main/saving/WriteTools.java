package io.autoair.main.saving;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.validation.ParseTimeCode;
import io.autoair.dagspec.validation.Validation;
import io.autoair.dagspec.validation.Validator;
import io.autoair.main.deploy.Commit;
import io.autoair.main.deploy.DeployTarget;
import io.autoair.main.deploy.DeployTarget.Decision;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.main.iam.DagAccess;
import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.operations.dags.DeleteDagSpec;
import io.autoair.operations.dags.SaveDagSpec;
import io.autoair.operations.dags.WriteResult;
import io.autoair.operations.dags.WriteResult.Status;
import io.autoair.operations.dispatch.Handlers;
import io.autoair.runtime.authoring.Drafts;
import io.autoair.runtime.authoring.FindingsPage;
import io.autoair.runtime.authoring.SourcedSpec;
import io.autoair.runtime.authoring.SourcedSpec.Origin;
import io.autoair.runtime.authoring.SpecInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Saves and deletes DAGs. A dry run makes the same decision as a confirmed call, and drops it. */
public final class WriteTools {
  /** The diff takes the rest of a result. */
  private static final int FINDINGS_CHARACTERS = 7_000;

  private final DeployTarget target;
  private final Supplier<Validator> validator;
  private final PermittedDags dags;
  private final SpecInputs inputs;
  private final Drafts drafts;
  private final BiFunction<Caller, Dag, List<Finding>> dryRunChecks;
  private final boolean requireBaseEtag;

  public WriteTools(
      DeployTarget target,
      Supplier<Validator> validator,
      PermittedDags dags,
      SpecInputs inputs,
      Drafts drafts,
      BiFunction<Caller, Dag, List<Finding>> dryRunChecks,
      boolean requireBaseEtag) {
    this.target = target;
    this.validator = validator;
    this.dags = dags;
    this.inputs = inputs;
    this.drafts = drafts;
    this.dryRunChecks = dryRunChecks;
    this.requireBaseEtag = requireBaseEtag;
  }

  public void bind(Handlers handlers) {
    handlers.bind(SaveDagSpec.OPERATION, this::save).bind(DeleteDagSpec.OPERATION, this::delete);
  }

  private WriteResult save(Caller caller, SaveDagSpec.Input input) {
    SourcedSpec source = inputs.resolve(caller, input);
    Validation validation = validator.get().validate(source.tree());
    if (!validation.valid()) {
      FindingsPage errors = FindingsPage.ofInvalid(validation, "Nothing was saved");
      return new WriteResult(
          Status.INVALID, null, null, null, null, errors.findings(), errors.note());
    }
    Dag dag = validation.dag();
    // Nobody gives a DAG to a team that they are not in.
    dags.access().requireTeam(caller, dag.id(), DagAccess.teamOf(source.tree()));
    Rendering rendering = Rendering.of(dag, source.tree());
    List<Finding> findings =
        new ArrayList<>(input.confirm() ? List.of() : dryRunChecks.apply(caller, dag));
    findings.addAll(validation.findings());
    Write write =
        new Write(
            caller,
            SaveDagSpec.OPERATION.name(),
            input.confirm(),
            SpecInputs.given(input.baseEtag()),
            requireBaseEtag,
            Optional.ofNullable(source.origin())
                .filter(origin -> origin.dagId().equals(dag.id()))
                .map(Origin::etag),
            FindingsPage.first(findings, FINDINGS_CHARACTERS));
    WriteResult result =
        run(
            caller,
            dag.id(),
            input.confirm(),
            files -> {
              Optional<LiveDag> live = dags.find(caller, dag.id(), files);
              return write.decide(
                  Plan.toSave(rendering, live, files), files, needs(caller, dag, live));
            });
    String etag = result.currentEtag();
    if (result.status() == Status.SAVED && etag != null) {
      SpecInputs.given(input.draft())
          .ifPresent(draft -> drafts.savedAs(caller, draft, new Origin(dag.id(), etag)));
    }
    return result;
  }

  private WriteResult delete(Caller caller, DeleteDagSpec.Input input) {
    Write write =
        new Write(
            caller,
            DeleteDagSpec.OPERATION.name(),
            input.confirm(),
            SpecInputs.given(input.baseEtag()),
            requireBaseEtag,
            Optional.empty(),
            FindingsPage.first(List.of(), 0));
    return run(
        caller,
        input.dagId(),
        input.confirm(),
        files ->
            write.decide(
                Plan.toDelete(dags.require(caller, input.dagId(), files)),
                files,
                List.of(Permission.DEPLOY)));
  }

  private WriteResult run(
      Caller caller,
      String dagId,
      boolean confirm,
      Function<TargetFiles, Decision<WriteResult>> decide) {
    dags.access().requireAirflowAllows(caller, dagId);
    return confirm
        ? target.write(dagId, new Commit(caller.name(), "Change " + dagId, ""), decide).result()
        : target.read(dagId, decide).result();
  }

  /** Parse-time code is compared only for a caller to whom it matters. */
  private List<Permission> needs(Caller caller, Dag dag, Optional<LiveDag> live) {
    if (caller.permissions().contains(Permission.CODE_RAW)) {
      return List.of(Permission.DEPLOY);
    }
    Set<String> pieces = ParseTimeCode.of(dag);
    boolean known =
        pieces.isEmpty()
            || live.filter(saved -> !saved.changed().contains(saved.paths().spec()))
                .flatMap(LiveDag::readableSpec)
                .map(spec -> ParseTimeCode.of(validator.get().validate(spec).dag()))
                .filter(before -> before.containsAll(pieces))
                .isPresent();
    return known ? List.of(Permission.DEPLOY) : List.of(Permission.DEPLOY, Permission.CODE_RAW);
  }
}
