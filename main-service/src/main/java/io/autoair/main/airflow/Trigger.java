package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.airflow.ActionResult;
import io.autoair.operations.airflow.ActionResult.Status;
import io.autoair.operations.airflow.TriggerDag;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.authoring.Notes;
import io.autoair.runtime.authoring.SpecInputs;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts a run. Airflow takes each run id once, which makes a retry harmless. */
final class Trigger {
  private static final String PREFIX = "manual__";
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSxxx", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final Pattern OWN_ID =
      Pattern.compile(PREFIX + "\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}\\.\\d{6}\\+00:00");

  /** What Airflow takes unless its {@code allowed_run_id_pattern} was changed. */
  private static final Pattern USUAL_ID =
      Pattern.compile("(?!(?:scheduled|backfill|asset_triggered)__)[\\w.~:+-]{1,250}");

  private static final String ID_RULE =
      "run_id has only letters, digits and _.~:+- and no other run type's prefix.";

  private final RemoteDag dag;
  private final TriggerDag.Input input;
  private final Conf conf;
  private final Instant now;
  private final String runId;

  /** Never null: without one, {@code ds} is undefined in templates. */
  private final Instant logicalDate;

  private final Notes notes = new Notes();

  Trigger(RemoteDag dag, TriggerDag.Input input, Instant now) {
    this.dag = dag;
    this.input = input;
    this.now = now;
    conf = Conf.of(input.conf());
    runId = SpecInputs.given(input.runId()).orElse(PREFIX + STAMP.format(now));
    // The id carries the dry run's date to the confirmed call.
    String byDefault =
        OWN_ID.matcher(runId).matches() ? runId.substring(PREFIX.length()) : now.toString();
    logicalDate =
        Inputs.time(
            "logical_date",
            SpecInputs.given(input.logicalDate()).orElse(byDefault),
            LocalTime.MIDNIGHT);
  }

  ActionResult run() {
    JsonNode details = dag.read("details");
    if (details.path("is_stale").asBoolean() || details.path("has_import_errors").asBoolean()) {
      return result(Status.INVALID, "No run was started. " + RemoteDag.STALE);
    }
    List<String> faults = conf.faults(details.path("params"));
    if (!faults.isEmpty()) {
      return result(
          Status.INVALID,
          "No run was started. " + String.join("; ", faults) + ". Correct conf and call again.");
    }
    warn(details);
    if (!input.confirm()) {
      if (!USUAL_ID.matcher(runId).matches()) {
        notes.add("By default Airflow refuses a run unless its " + ID_RULE);
      }
      boolean chosen = input.runId() != null || input.logicalDate() != null;
      return (chosen ? existing() : Optional.<ActionResult>empty())
          .orElseGet(
              () ->
                  result(
                      Status.DRY_RUN,
                      "No run was started. To start it, call again with confirm=true and this run_id."));
    }
    ObjectNode body =
        Json.MAPPER
            .createObjectNode()
            .put("dag_run_id", runId)
            .put("logical_date", logicalDate.toString());
    body.set("conf", conf.values());
    try {
      JsonNode run = dag.session().call(dag.at("dagRuns").as("POST", body));
      return result(
          Status.TRIGGERED,
          run.path("dag_run_id").asText(runId),
          "Await it with list_dag_runs, run_id and wait_seconds.");
    } catch (AirflowFailure failure) {
      return switch (failure.reason()) {
        case CONFLICT -> existing().orElseThrow(() -> failure);
        case REJECTED ->
            result(
                Status.INVALID,
                "Airflow refused the run. Check that conf fits the DAG's params, and that "
                    + ID_RULE);
        case UNAVAILABLE ->
            throw new Refusal(
                failure.kind(),
                failure.getMessage() + ". The run may have started, so retry with run_id " + runId);
        default -> throw failure;
      };
    }
  }

  private void warn(JsonNode details) {
    notes.add(details.path("is_paused").asBoolean() ? RemoteDag.PAUSED : null);
    if (Fields.time(details, "start_date").filter(logicalDate::isBefore).isPresent()
        || Fields.time(details, "end_date").filter(logicalDate::isAfter).isPresent()) {
      notes.add(
          "The logical date is outside the DAG's start_date and end_date, so the run will have no tasks.");
    } else if (logicalDate.isAfter(now.plusSeconds(60))) {
      notes.add("The logical date is in the future, and the tasks will wait for it.");
    }
  }

  /** The run that has this id, or else this logical date. */
  private Optional<ActionResult> existing() {
    return dag.session()
        .find(dag.at("dagRuns", runId))
        .map(
            run ->
                new ActionResult(
                    Status.UNCHANGED,
                    runId,
                    Fields.text(run, "logical_date"),
                    List.of(),
                    0,
                    "This run exists already ("
                        + Fields.state(run)
                        + "), so no other was started."))
        .or(
            () ->
                dag
                    .session()
                    .list(
                        dag.at("dagRuns")
                            .with("logical_date_gte", logicalDate)
                            .with("logical_date_lte", logicalDate),
                        "dag_runs",
                        0,
                        1)
                    .items()
                    .stream()
                    .findFirst()
                    .map(
                        run ->
                            result(
                                Status.CONFLICT,
                                run.path("dag_run_id").asText(),
                                "No run was started: the run with this run_id has that logical date. Choose another date, or rerun it with clear_tasks.")));
  }

  private ActionResult result(Status status, String note) {
    return result(status, status == Status.INVALID ? null : runId, note);
  }

  private ActionResult result(Status status, @Nullable String id, String note) {
    List<String> affected =
        status == Status.DRY_RUN || status == Status.TRIGGERED
            ? Stream.ofNullable(id).toList()
            : List.of();
    return new ActionResult(
        status,
        id,
        id == null ? null : logicalDate.toString(),
        affected,
        affected.size(),
        notes.add(note).text());
  }
}
