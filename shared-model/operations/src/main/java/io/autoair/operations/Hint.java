package io.autoair.operations;

/** MCP's tool annotations. An operation without {@link #READ_ONLY} counts as a write. */
public enum Hint {
  /** Changes nothing that outlives the caller's own drafts. */
  READ_ONLY,
  DESTRUCTIVE,
  IDEMPOTENT,
  OPEN_WORLD
}
