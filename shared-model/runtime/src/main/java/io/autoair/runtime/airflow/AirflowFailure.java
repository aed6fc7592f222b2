package io.autoair.runtime.airflow;

import io.autoair.operations.Refusal;

/** A call that Airflow did not carry out. The message has no token, and no value that was sent. */
public final class AirflowFailure extends Refusal {
  private static final long serialVersionUID = 1L;

  /** What happened, for code that goes on after some failures. */
  public enum Reason {
    /** The token is missing, expired, garbage or for another audience. */
    BAD_TOKEN(Kind.FORBIDDEN),
    /** A redirect, as a proxy gives to its login page. */
    REDIRECTED(Kind.FORBIDDEN),
    /** The token is good, and its user may not do this. */
    FORBIDDEN(Kind.FORBIDDEN),
    NOT_FOUND(Kind.NOT_FOUND),
    CONFLICT(Kind.BAD_INPUT),
    /** Airflow finds fault with the request. */
    REJECTED(Kind.BAD_INPUT),
    /** Not configured, stopped, slow or failing. */
    UNAVAILABLE(Kind.UNAVAILABLE),
    /** Airflow 2, or something else altogether. */
    NOT_AIRFLOW_3(Kind.UNAVAILABLE);

    private final Kind kind;

    Reason(Kind kind) {
      this.kind = kind;
    }
  }

  private final Reason reason;

  public AirflowFailure(Reason reason, String cause, String fix) {
    super(reason.kind, cause, fix);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
