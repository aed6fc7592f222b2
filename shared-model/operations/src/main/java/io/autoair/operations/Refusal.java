package io.autoair.operations;

/** A call that is not carried out. Its message, which the caller sees, has cause and next step. */
public class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why, for adapters that map refusals to status codes. */
  public enum Kind {
    BAD_INPUT,
    /** The request has no token, or one that is not good. */
    UNAUTHENTICATED,
    FORBIDDEN,
    NOT_FOUND,
    TOO_LARGE,
    /** Something that the call needs is not configured, or does not answer. */
    UNAVAILABLE,
    /** A fault of ours, masked. */
    INTERNAL
  }

  private final Kind kind;

  /** A refusal at {@code place}: an argument's name, or a path in it. */
  public Refusal(Kind kind, String place, String cause, String fix) {
    this(kind, place + ": " + cause, fix);
  }

  public Refusal(Kind kind, String cause, String fix) {
    this(kind, cause + "; " + fix);
  }

  /** For a message that already names cause and fix. */
  public Refusal(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
