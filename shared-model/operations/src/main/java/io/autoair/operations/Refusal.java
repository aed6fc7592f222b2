package io.autoair.operations;

import java.util.stream.Stream;

/** A call that is not carried out. Its message, which the caller sees, has cause and next step. */
public class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why, with the HTTP status that says so. */
  public enum Kind {
    BAD_INPUT(400),
    /** The request has no token, or one that is not good. */
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    TOO_LARGE(413),
    /** Something that the call needs is not configured, or does not answer. */
    UNAVAILABLE(503),
    /** A fault of ours, masked. */
    INTERNAL(500);

    private final int status;

    Kind(int status) {
      this.status = status;
    }

    /** Any other status, such as that of a rate limit, means that the call may work later. */
    public static Kind ofStatus(int status) {
      return Stream.of(values())
          .filter(kind -> kind.status == status)
          .findFirst()
          .orElse(UNAVAILABLE);
    }

    public int status() {
      return status;
    }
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
