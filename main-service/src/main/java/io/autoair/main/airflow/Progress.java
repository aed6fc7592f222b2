package io.autoair.main.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.autoair.main.saving.SavedCode;
import io.autoair.operations.Caller;
import io.autoair.operations.Page;
import io.autoair.operations.airflow.GetDagStatus;
import io.autoair.operations.airflow.ListDagRuns;
import io.autoair.operations.airflow.Run;
import io.autoair.runtime.airflow.Pending;
import io.autoair.runtime.authoring.Notes;
import io.autoair.runtime.authoring.SpecInputs;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The tools that say how far Airflow has got, and can wait for it. */
final class Progress {
  private static final int RUNS = 20;

  private record Runs(Page<Run> page, JsonNode dag) {
    boolean open() {
      return page.items().stream().anyMatch(run -> !Fields.ended(run.state()));
    }

    boolean paused() {
      return dag.path("is_paused").asBoolean();
    }
  }

  private final Waiting waiting = new Waiting();
  private final BiFunction<Caller, String, Optional<SavedCode>> saved;

  Progress(BiFunction<Caller, String, Optional<SavedCode>> saved) {
    this.saved = saved;
  }

  GetDagStatus.Output status(Caller caller, RemoteDag dag, GetDagStatus.Input input) {
    Notes notes = new Notes();
    GetDagStatus.Output seen =
        waiting.until(
            caller,
            input.waitSeconds(),
            notes,
            () -> new DagStatus(dag, saved.apply(caller, dag.id())).look(),
            status -> status.deployment() != GetDagStatus.Deployment.PENDING);
    return new GetDagStatus.Output(
        seen.dagId(),
        seen.deployment(),
        seen.drifted(),
        seen.paused(),
        seen.schedule(),
        seen.nextRun(),
        seen.lastRun(),
        seen.importErrors(),
        notes.add(seen.note()).text());
  }

  ListDagRuns.Output runs(Caller caller, RemoteDag dag, ListDagRuns.Input input) {
    Notes notes = new Notes();
    Runs seen =
        waiting.until(
            caller,
            input.waitSeconds(),
            notes,
            () -> look(dag, input),
            runs -> !runs.open() || runs.paused());
    notes.add(seen.open() && seen.paused() ? RemoteDag.PAUSED : null);
    Page<Run> page = seen.page();
    return new ListDagRuns.Output(
        page.items(), page.offset(), page.limit(), page.nextOffset(), page.total(), notes.text());
  }

  private static Runs look(RemoteDag dag, ListDagRuns.Input input) {
    Pending<Optional<JsonNode>> about = Pending.start(() -> dag.session().find(dag.at()));
    String[] states =
        Stream.ofNullable(input.state())
            .map(state -> state.name().toLowerCase(Locale.ROOT))
            .toArray(String[]::new);
    Page<JsonNode> page =
        SpecInputs.given(input.runId())
            .map(runId -> Page.of(List.of(dag.run(runId)), input, RUNS))
            .orElseGet(
                () -> Pages.of(input, RUNS, (offset, count) -> dag.runs(offset, count, states)));
    return new Runs(page.map(Fields::run), about.get().orElse(MissingNode.getInstance()));
  }
}
