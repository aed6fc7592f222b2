package io.autoair.main.deploy;

import io.autoair.operations.Refusal;

/** A target's server is down or said no, through no fault of the spec. */
public final class RemoteFailure extends Refusal {
  private static final long serialVersionUID = 1L;

  public RemoteFailure(String cause, String fix) {
    super(Kind.UNAVAILABLE, cause, fix);
  }
}
