package io.autoair.operations;

/** The service that must run an operation. */
public enum Owner {
  /** Pure authoring, which runs wherever the call arrives. */
  ANY,
  MAIN,
  AI
}
