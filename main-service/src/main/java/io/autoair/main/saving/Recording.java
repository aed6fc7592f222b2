package io.autoair.main.saving;

import io.autoair.main.approvals.Proposal;
import io.autoair.main.history.Change;
import io.autoair.main.history.History;
import io.autoair.operations.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One write's part in history: noted before the target is changed, and confirmed after. */
final class Recording {
  private final Optional<History> history;
  private final String dagId;
  private @Nullable Change change;
  private Optional<String> base = Optional.empty();

  Recording(Optional<History> history, String dagId) {
    this.history = history;
    this.dagId = dagId;
  }

  /**
   * A target may ask for a decision again, and the same one is noted once. Without the store a
   * write is refused, but for the local user, who could as well edit the files.
   */
  void begin(Account account, Optional<Proposal> proposal, List<Proposal.Person> approvers) {
    Plan plan = account.plan;
    Optional<String> live = plan.live().map(LiveDag::etag);
    if (history.isEmpty() || (change != null && base.equals(live))) {
      return;
    }
    Change next = account.change(proposal, approvers);
    change = null;
    try {
      history
          .get()
          .begin(
              dagId,
              next,
              Versions.files(plan.paths(), plan.wanted()),
              account.found(),
              () -> plan.live().flatMap(dag -> Versions.files(dag.paths(), dag.files())));
      change = next;
      base = live;
    } catch (Refusal noStore) {
      if (!account.write.caller().isLocal()) {
        throw new Refusal(noStore.kind(), "nothing was changed: " + noStore.getMessage());
      }
    }
  }

  /** {@code then} gets the new version's number. */
  Report landed(Report report, IntConsumer then) {
    return end(
        report,
        (kept, begun) ->
            kept.landed(dagId, begun)
                .ifPresent(
                    version -> {
                      report.version(version);
                      then.accept(version);
                    }));
  }

  Report inPullRequest(Report report, String url) {
    return end(report, (kept, begun) -> kept.inPullRequest(dagId, begun, url));
  }

  /** The target has changed, and the caller must hear so whatever the store does. */
  private Report end(Report report, BiConsumer<History, Change> step) {
    if (history.isEmpty()) {
      return report;
    }
    if (change == null) {
      return report.note("History lacks this write, since the store cannot be used.");
    }
    try {
      step.accept(history.get(), change);
      return report;
    } catch (Refusal noStore) {
      return report.note("History will show this write once the store is back.");
    }
  }
}
