package io.autoair.main.saving;

import io.autoair.main.deploy.DeployTarget.Decision;
import io.autoair.main.deploy.TargetFiles;
import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.operations.dags.WriteResult;
import io.autoair.operations.dags.WriteResult.Status;
import io.autoair.runtime.authoring.FindingsPage;
import io.autoair.runtime.authoring.Notes;
import java.util.List;
import java.util.Optional;

/**
 * One call to save or delete, and the rules that decide it.
 *
 * @param originEtag the version of this DAG that the spec was read from
 */
record Write(
    Caller caller,
    String tool,
    boolean confirm,
    Optional<String> baseEtag,
    boolean requireBaseEtag,
    Optional<String> originEtag,
    FindingsPage findings) {

  private static final String PARSE_TIME_CODE =
      "A preamble, $expr, code node, outside class, or importable file that is new or changed runs"
          + " whenever Airflow parses the DAG.";

  /** {@code needs} are the permissions that making this plan live takes. */
  Decision<WriteResult> decide(Plan plan, TargetFiles files, List<Permission> needs) {
    if (confirm) {
      needs.forEach(permission -> caller.require(permission, tool));
    }
    Optional<String> obstacle = Obstacles.to(plan, files);
    boolean same = plan.differences().isEmpty() && !plan.wanted().isEmpty();
    Optional<String> conflict = obstacle.or(() -> staleness(plan, same));
    if (conflict.isPresent()) {
      return Decision.keep(result(Status.CONFLICT, plan, "Nothing was changed. " + conflict.get()));
    }
    if (same) {
      // Only the manifest can be behind, as when the DAG was copied without it.
      return new Decision<>(
          result(Status.UNCHANGED, plan, "The saved DAG is already exactly this."),
          plan.changes(files));
    }
    String hidden =
        !plan.wanted().isEmpty() && files.ignores(plan.paths().code())
            ? " Airflow will not load " + plan.paths().code() + " while .airflowignore matches it."
            : "";
    if (!confirm) {
      return Decision.keep(result(Status.DRY_RUN, plan, nextStep(plan, needs) + hidden));
    }
    return new Decision<>(
        plan.wanted().isEmpty()
            ? result(
                Status.DELETED, plan, "The DAG's files are removed. Airflow keeps its past runs.")
            : result(Status.SAVED, plan, arrival(plan) + hidden),
        plan.changes(files));
  }

  private Optional<String> staleness(Plan plan, boolean same) {
    Optional<String> current = plan.live().map(LiveDag::etag);
    boolean staleBase = baseEtag.isPresent() && !baseEtag.equals(current);
    if (staleBase || (!same && originEtag.isPresent() && !originEtag.equals(current))) {
      String since = staleBase ? "base_etag" : "the version that this spec came from";
      if (current.isEmpty()) {
        return Optional.of(
            "No such DAG is saved, so it was deleted since "
                + since
                + ". To create it, pass it as spec, without base_etag.");
      }
      return Optional.of(
          same
              ? "The DAG has changed since base_etag, and is already exactly this."
              : "The DAG has changed since "
                  + since
                  + "; the diff shows what this call would undo as"
                  + " well. Read it again with get_dag_spec or apply_spec_patch on its dag_id, and"
                  + " redo your change on that.");
    }
    if (confirm && requireBaseEtag && !same && current.isPresent() && baseEtag.isEmpty()) {
      return Optional.of(
          "This DAG is already saved. Check the diff, then call again with base_etag set to"
              + " current_etag.");
    }
    return Optional.empty();
  }

  private String nextStep(Plan plan, List<Permission> needs) {
    Notes notes =
        new Notes()
            .add(
                "Nothing was changed. To go ahead, call again with confirm=true"
                    + (plan.live().isPresent() ? " and base_etag set to current_etag." : "."));
    for (Permission permission : needs) {
      if (!caller.permissions().contains(permission)) {
        notes.add("That needs the AutoAir permission '" + permission + "', which you lack.");
        notes.add(permission == Permission.CODE_RAW ? PARSE_TIME_CODE : null);
      }
    }
    return String.valueOf(notes.text());
  }

  private static String arrival(Plan plan) {
    return plan.live().isPresent()
        ? "Airflow picks the change up when it next parses the file."
        : "Airflow loads the DAG when it next scans its folder; by default a new DAG starts paused.";
  }

  private WriteResult result(Status status, Plan plan, String note) {
    String etag =
        switch (status) {
          case SAVED -> Manifest.of(plan.wanted()).etag();
          case DELETED -> null;
          default -> plan.live().map(LiveDag::etag).orElse(null);
        };
    Notes notes = new Notes().add(note).add(findings.note());
    // A diff shows the saved DAG, and says nothing true of a file that is someone else's.
    boolean showDiff =
        plan.live().isPresent()
            ? caller.permissions().contains(Permission.SPEC_READ)
            : status != Status.CONFLICT;
    Diff diff = showDiff ? Diff.of(plan) : new Diff("", false);
    if (diff.cut()) {
      notes.add("The diff is cut; get_dag_code and generate_code give the files in full.");
    }
    return new WriteResult(
        status,
        plan.paths().dagId(),
        plan.paths().code(),
        etag,
        diff.text().isEmpty() ? null : diff.text(),
        findings.findings(),
        notes.text());
  }
}
