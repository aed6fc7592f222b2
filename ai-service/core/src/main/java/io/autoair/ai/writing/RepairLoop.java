package io.autoair.ai.writing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.ai.model.Answer;
import io.autoair.ai.model.Chat;
import io.autoair.ai.writing.OwnFixes.Checked;
import io.autoair.ai.writing.Prompts.Rejected;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.validation.Validator;
import io.autoair.operations.CallContext;
import io.autoair.operations.Refusal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call's work: validate, apply the findings' own fixes, ask the model, and again. */
final class RepairLoop {
  /**
   * How it ended.
   *
   * @param first the caller's spec, or else the first that the model wrote
   * @param best the spec with the fewest errors; null when no answer could be used
   * @param trouble why the last attempt gave no spec
   */
  record Outcome(
      @Nullable ObjectNode first,
      @Nullable Checked best,
      @Nullable String trouble,
      int attempts,
      long inputTokens,
      long outputTokens) {}

  private final Job job;
  private final Validator validator;
  private final Secrets secrets;
  private @Nullable ObjectNode first;
  private @Nullable Checked current;
  private @Nullable Checked best;

  RepairLoop(Job job, Validator validator, Secrets secrets) {
    this.job = job;
    this.validator = validator;
    this.secrets = secrets;
    if (job.start() != null) {
      first = job.start().tree();
      current = OwnFixes.apply(validator, first, 0);
      // With an instruction still to follow, even a valid spec is not the one that was asked for.
      best = job.request().isBlank() ? current : null;
    }
  }

  Outcome run(Chat chat, Prompts prompts, int maxAttempts) {
    CallContext call = CallContext.current();
    Rejected rejected = null;
    int attempts = 0;
    long inputTokens = 0;
    long outputTokens = 0;
    while (attempts < maxAttempts && (best == null || !best.errors().isEmpty())) {
      List<Finding> errors = current == null ? List.of() : current.errors();
      Excerpt shown;
      Answer answer;
      try {
        shown =
            current == null
                ? null
                : Excerpt.of(secrets.mask(current.spec()), errors, job.request());
        String prompt = prompts.next(shown, errors, rejected);
        call.report(
            "Asking the model, attempt "
                + ++attempts
                + " of "
                + maxAttempts
                + (errors.isEmpty() ? "" : "; errors left: " + errors.size()));
        answer = chat.ask(Prompts.INSTRUCTIONS, prompt);
      } catch (Refusal failure) {
        call.stopIfCancelled();
        if (best == null) {
          throw failure;
        }
        return new Outcome(first, best, failure.getMessage(), attempts, inputTokens, outputTokens);
      }
      inputTokens += answer.inputTokens();
      outputTokens += answer.outputTokens();
      try {
        take(Answers.read(answer, shown, job.piece()), shown);
        rejected = null;
      } catch (UnusableAnswer e) {
        rejected = new Rejected(answer.text(), String.valueOf(e.getMessage()));
      }
    }
    String trouble =
        rejected == null
            ? null
            : "the model's last answer could not be used: " + secrets.unnamed(rejected.reason());
    return new Outcome(first, best, trouble, attempts, inputTokens, outputTokens);
  }

  private void take(ObjectNode masked, @Nullable Excerpt shown) throws UnusableAnswer {
    ObjectNode spec = secrets.restore(masked);
    if (shown != null && job.request().isBlank()) {
      Set<String> lost = secrets.in(shown.spec());
      lost.removeAll(secrets.in(masked));
      if (!lost.isEmpty()) {
        throw new UnusableAnswer(
            "it drops " + String.join(" and ", lost) + ", which only an instruction may ask for");
      }
    }
    Checked checked = OwnFixes.apply(validator, spec, current == null ? 0 : current.fixes());
    if (job.piece() != null) {
      job.piece().requireIn(checked.spec());
    }
    if (spec.path("nodes").isEmpty() && (first == null || !first.path("nodes").isEmpty())) {
      throw new UnusableAnswer("it has no task; write those that the request asks for");
    }
    first = first == null ? checked.spec() : first;
    current = checked;
    if (best == null || checked.errors().size() <= best.errors().size()) {
      best = checked;
    }
  }
}
