package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.autoair.dagspec.secrets.Scrubber;
import io.autoair.main.saving.SavedCode;
import io.autoair.operations.airflow.GetDagStatus;
import io.autoair.runtime.airflow.AirflowFailure.Reason;
import io.autoair.runtime.airflow.AirflowRequest;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.airflow.Pending;
import io.autoair.runtime.authoring.Notes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Compares what Airflow has with what was saved. It asks for no early parse: Airflow may then store
 * the new source while it still schedules the old tasks.
 */
record DagStatus(RemoteDag dag, Optional<SavedCode> saved) {
  private static final int ERROR_CHARACTERS = 4_000;

  /** A parse that read the old file may store its error just after a save. */
  private static final Duration PARSE_TIME = Duration.ofSeconds(1);

  GetDagStatus.Output look() {
    AirflowSession session = dag.session();
    String file = saved.map(SavedCode::path).orElse(dag.id() + ".py");
    Pending<List<JsonNode>> ownErrors = Pending.start(() -> importErrors(file));
    Pending<Optional<JsonNode>> source =
        Pending.start(
            () ->
                saved.flatMap(
                    code ->
                        session.find(
                            AirflowRequest.get("dagSources", dag.id()), Reason.FORBIDDEN)));
    Pending<Optional<JsonNode>> runs =
        Pending.start(
            () ->
                session.find(
                    dag.at("dagRuns").with("order_by", "-run_after").with("limit", 1),
                    Reason.FORBIDDEN));
    JsonNode about = session.find(dag.at()).orElse(MissingNode.getInstance());
    String loadedFile = about.path("relative_fileloc").asText(file);
    boolean elsewhere = !about.isMissingNode() && !isFile(loadedFile, file);
    List<JsonNode> errors =
        (elsewhere && saved.isEmpty() ? importErrors(loadedFile) : ownErrors.get())
            .stream()
                .filter(error -> (elsewhere && saved.isPresent()) || !isNamesake(error, about))
                .limit(3)
                .toList();
    if (about.isMissingNode() && saved.isEmpty() && errors.isEmpty()) {
      throw dag.unknown();
    }
    List<JsonNode> current =
        errors.stream().filter(error -> since(error, "timestamp", PARSE_TIME)).toList();
    GetDagStatus.Deployment deployment =
        deployment(about, source.get(), !current.isEmpty(), !errors.isEmpty());
    Notes notes = new Notes().add(advice(deployment, about));
    notes.add(saved.flatMap(SavedCode::drift).orElse(null));
    if (saved.isPresent() && elsewhere) {
      notes.add("Airflow has this DAG from " + loadedFile + ", not from the saved " + file + ".");
    }
    notes.add(about.path("is_paused").asBoolean() ? RemoteDag.PAUSED : null);
    return new GetDagStatus.Output(
        dag.id(),
        deployment,
        saved.flatMap(SavedCode::drift).isPresent(),
        about.isMissingNode() ? null : about.path("is_paused").asBoolean(),
        Fields.text(about, "timetable_summary"),
        Fields.text(about, "next_dagrun_run_after"),
        runs.get()
            .map(all -> all.at("/dag_runs/0"))
            .filter(JsonNode::isObject)
            .map(Fields::run)
            .orElse(null),
        scrubbed(current, notes),
        notes.text());
  }

  private GetDagStatus.Deployment deployment(
      JsonNode about, Optional<JsonNode> source, boolean failed, boolean failedBefore) {
    boolean stale = about.path("is_stale").asBoolean(true);
    if (failed
        || (!failedBefore && about.path("has_import_errors").asBoolean() && saved.isEmpty())) {
      return GetDagStatus.Deployment.IMPORT_FAILED;
    }
    if (saved.isEmpty()) {
      return stale ? GetDagStatus.Deployment.REMOVED : GetDagStatus.Deployment.NOT_SAVED_HERE;
    }
    if (stale || failedBefore || !since(about, "last_parsed_time", Duration.ZERO)) {
      return GetDagStatus.Deployment.PENDING;
    }
    // Airflow reads the file in text mode.
    String expected = saved.get().text().replace("\r\n", "\n");
    return source
        .map(
            has ->
                has.path("content").asText().equals(expected)
                    ? GetDagStatus.Deployment.LOADED
                    : GetDagStatus.Deployment.PENDING)
        .orElse(GetDagStatus.Deployment.UNKNOWN);
  }

  private static String advice(GetDagStatus.Deployment deployment, JsonNode about) {
    return switch (deployment) {
      case LOADED -> "Airflow has loaded the saved version.";
      case PENDING ->
          about.isMissingNode()
              ? "Airflow has not found the file yet; by default it looks for new files every 5 minutes. If it never does, check that it reads the folder that AutoAir saves to."
              : "Airflow has not loaded the saved version yet; by default it reads a file again every 30 seconds.";
      case IMPORT_FAILED -> "Airflow failed to import the file; fix the error and save again.";
      case NOT_SAVED_HERE ->
          "Airflow has this DAG from a file that is not saved in AutoAir, or has not noticed its deletion yet.";
      case REMOVED -> "The DAG's file is gone. Airflow keeps its runs, and starts no more.";
      case UNKNOWN ->
          "Airflow has parsed the DAG since the save, but does not show you its code to compare.";
    };
  }

  /** Whether that time is after the last save, or nothing was saved. */
  private boolean since(JsonNode object, String field, Duration margin) {
    return saved
        .map(
            code ->
                Fields.time(object, field).map(code.changed().plus(margin)::isBefore).orElse(true))
        .orElse(true);
  }

  /** An import error names a file, and no DAG. */
  private List<JsonNode> importErrors(String file) {
    return dag
        .session()
        .find(
            AirflowRequest.get("importErrors").with("filename_pattern", file).with("limit", 100),
            Reason.FORBIDDEN)
        .stream()
        .flatMap(page -> page.path("import_errors").valueStream())
        .filter(error -> isFile(error.path("filename").asText(), file))
        .toList();
  }

  /**
   * Whether the error is of a file with the same name as the DAG's, in another folder or bundle.
   */
  private static boolean isNamesake(JsonNode error, JsonNode about) {
    String file = error.path("filename").asText();
    String bundle = about.path("bundle_name").asText("");
    return (!file.startsWith("/") && !file.equals(about.path("relative_fileloc").asText(file)))
        || (!bundle.isEmpty() && !bundle.equals(error.path("bundle_name").asText(bundle)));
  }

  /** The deploy target may be a folder inside Airflow's bundle. */
  private static boolean isFile(String inBundle, String file) {
    return ("/" + inBundle).endsWith("/" + file);
  }

  private List<GetDagStatus.ImportError> scrubbed(List<JsonNode> errors, Notes notes) {
    if (errors.isEmpty()) {
      return List.of();
    }
    Scrubber scrubber = new KnownSecrets(dag.session()).scrubber(MissingNode.getInstance(), notes);
    return errors.stream()
        .map(
            error ->
                new GetDagStatus.ImportError(
                    error.path("filename").asText(),
                    error.path("timestamp").asText(),
                    Excerpt.of(
                        scrubber.scrub(error.path("stack_trace").asText()), ERROR_CHARACTERS)))
        .toList();
  }
}
