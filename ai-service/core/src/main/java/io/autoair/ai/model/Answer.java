package io.autoair.ai.model;

/** What a model said. Counts that the vendor leaves out are 0. */
public record Answer(String text, Ending ending, int inputTokens, int outputTokens) {
  /** Why the text ends where it does. */
  public enum Ending {
    COMPLETE,
    OUT_OF_TOKENS,
    /** By a filter, a refusal, or some other reason of the vendor's. */
    STOPPED
  }
}
