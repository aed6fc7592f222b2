package io.autoair.main.cli;

/** The exit codes. */
final class Exit {
  static final int CLEAN = 0;
  static final int FINDINGS = 1;
  static final int WRONG_USE = 2;

  private Exit() {}
}
