package io.autoair.main.approvals;

import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.templates.Pins;
import io.autoair.main.iam.DagAccess;
import io.autoair.main.templates.TemplateUses;
import io.autoair.operations.Caller;
import io.autoair.operations.proposals.ReviewProposal;
import io.autoair.operations.templates.TemplateResult;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The open proposals whose spec uses an operator template. */
public record ProposedTemplates(Proposals proposals, DagAccess access) implements TemplateUses {
  @Override
  public Found of(Caller caller, String templateId) {
    List<Proposal> using =
        proposals.of(Optional.empty()).stream()
            .filter(proposal -> !proposal.closed() && uses(proposal, templateId))
            .toList();
    Set<String> refused =
        access.refusedOrUndecided(
            caller, using.stream().map(proposal -> proposal.terms().dagId()).distinct().toList());
    return Found.outOf(
        using.size(),
        using.stream()
            .filter(
                proposal ->
                    proposal.teams().stream().allMatch(team -> access.isInTeam(caller, team)))
            .map(Proposal::terms)
            .filter(terms -> !refused.contains(terms.dagId()))
            .map(terms -> new TemplateResult.Use(terms.dagId(), terms.environment(), terms.etag()))
            .toList());
  }

  private boolean uses(Proposal proposal, String templateId) {
    return proposals
        .evidence(proposal.terms().etag())
        .map(ReviewProposal.Evidence::spec)
        .filter(spec -> spec.contains(templateId + "@"))
        .filter(spec -> Pins.usedBy(SpecReader.read(spec).tree()).contains(templateId))
        .isPresent();
  }
}
