package io.autoair.main.saving;

import io.autoair.main.deploy.DeployTarget;
import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.Governance;

/**
 * A target, with the DAGs in it and the rules for writing to it.
 *
 * @param forcesPullRequests whether pushing takes {@code deploy:direct_push}
 */
record Environment(
    String name,
    DeployTarget target,
    PermittedDags dags,
    Specs specs,
    boolean requiresApproval,
    boolean forcesPullRequests) {

  /** How a write gets to the target. */
  enum Passage {
    DIRECT,
    PULL_REQUEST,
    APPROVAL
  }

  boolean isDefault() {
    return name.equals(Governance.DEFAULT);
  }

  /** The local user has the target's own credentials, so only its mode binds them. */
  Passage passage(Caller caller) {
    boolean forced =
        forcesPullRequests
            && !caller.isLocal()
            && !caller.permissions().contains(Permission.DEPLOY_DIRECT_PUSH);
    if (forced && !target.opensPullRequests()) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN,
          "without deploy:direct_push you must open a pull request, and this target has no forge",
          "ask an administrator to set git.forge and git.token for it");
    }
    if (forced || target.requiresPullRequests()) {
      return Passage.PULL_REQUEST;
    }
    return requiresApproval && !caller.isLocal() ? Passage.APPROVAL : Passage.DIRECT;
  }
}
