package io.autoair.operations.templates;

import io.autoair.dagspec.finding.Finding;
import io.autoair.operations.Doc;
import io.autoair.operations.dags.WriteResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How saving or deleting a template ended. */
public record TemplateResult(
    WriteResult.Status status,
    String id,
    @Doc("The newest version; absent when there is none") @Nullable Integer version,
    @Doc("The next call's if_match") @Nullable String currentEtag,
    List<Finding> findings,
    @Doc("For a delete, the first 50 uses that you may see") List<Use> usedBy,
    @Doc("The cause, and the next step") @Nullable String note) {

  /** A saved DAG, or a proposal for one. */
  public record Use(String dagId, String environment, @Nullable String proposalEtag) {}
}
