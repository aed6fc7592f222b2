package io.autoair.ai.writing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.ai.writing.OwnFixes.Checked;
import io.autoair.ai.writing.RepairLoop.Outcome;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.operations.Caller;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import io.autoair.operations.TextPage;
import io.autoair.operations.llm.Written;
import io.autoair.runtime.authoring.Drafts;
import io.autoair.runtime.authoring.FindingsPage;
import io.autoair.runtime.authoring.Notes;
import io.autoair.runtime.authoring.SourcedSpec;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Turns the loop's outcome into a result that claims no more than was checked. */
final class Results {
  private static final Rule UNUSABLE =
      new Rule("unusable-answer", Severity.ERROR, "No answer of the model held a spec.");
  private static final int PART = TextPage.DEFAULT_LIMIT / 3;

  private final Drafts drafts;

  Results(Drafts drafts) {
    this.drafts = drafts;
  }

  Written of(Caller caller, Job job, Outcome outcome, Secrets secrets, Notes notes) {
    Checked best = outcome.best();
    if (best == null) {
      Finding finding = UNUSABLE.at(SpecPath.ROOT, String.valueOf(outcome.trouble()));
      return new Written(
          false,
          null,
          null,
          null,
          List.of(finding),
          List.of(),
          outcome.attempts(),
          0,
          outcome.inputTokens(),
          outcome.outputTokens(),
          notes.add("Nothing was written. Reword the request, or try a stronger model.").text());
    }
    ObjectNode spec = best.spec();
    boolean valid = best.errors().isEmpty();
    if (!valid) {
      notes.add(
          "Errors remain"
              + (outcome.trouble() == null ? "" : ", and " + outcome.trouble())
              + ". Pass the draft to apply_spec_patch, or to fix_dag_spec.");
    }
    SourcedSpec start = job.start();
    if (outcome.first() != null) {
      noteLosses(outcome.first(), spec, secrets, notes);
    }
    if (start != null && !job.request().isBlank() && start.tree().equals(spec)) {
      notes.add("The model changed nothing. If the instruction is not met already, reword it.");
    }
    String draft = null;
    try {
      draft = drafts.create(caller, new SourcedSpec(spec, start == null ? null : start.origin()));
    } catch (Refusal noStore) {
      // The answer has been paid for.
      notes.add("There is no draft: " + noStore.getMessage() + ".");
    }
    boolean shown = draft == null || Json.write(spec).length() <= PART;
    if (!shown) {
      notes.add("The spec is left out for its size; pass the draft to other tools in its place.");
    }
    FindingsPage page = FindingsPage.first(best.findings(), PART);
    return new Written(
        valid,
        draft,
        job.piece() == null ? null : job.piece().code(spec),
        shown ? spec : null,
        page.findings(),
        notChecked(job, spec),
        outcome.attempts(),
        best.fixes(),
        outcome.inputTokens(),
        outcome.outputTokens(),
        notes.add(page.note()).text());
  }

  /** Deleting a task is the easiest way to a valid spec, so the caller hears of it. */
  private static void noteLosses(
      ObjectNode before, ObjectNode after, Secrets secrets, Notes notes) {
    Set<String> gone = new LinkedHashSet<>();
    before.path("nodes").forEach(node -> gone.add(node.path("id").asText()));
    after.path("nodes").forEach(node -> gone.remove(node.path("id").asText()));
    gone.remove("");
    if (!gone.isEmpty()) {
      notes.add(
          "Nodes removed or renamed: "
              + StringUtils.abbreviate(String.join(", ", gone), 500)
              + ".");
    }
    if (!secrets.in(secrets.mask(after)).containsAll(secrets.in(secrets.mask(before)))) {
      notes.add("A value that looked like a credential is no longer in the spec.");
    }
  }

  private static List<String> notChecked(Job job, ObjectNode spec) {
    List<String> all =
        new ArrayList<>(
            List.of(
                "Nothing was run: whether it does what you asked, and whether its connections, modules and files exist."));
    if (spec.findValue("sql") != null) {
      all.add("SQL: its syntax, tables and columns. Only the Jinja in it was checked.");
    }
    if (spec.findValue("bash_command") != null
        || spec.findValuesAsText("decorator").contains("bash")) {
      all.add("Bash: its syntax and commands. Only the Jinja in it was checked.");
    }
    if (job.piece() != null && job.piece().notChecked() != null) {
      all.add(job.piece().notChecked());
    }
    return all;
  }
}
