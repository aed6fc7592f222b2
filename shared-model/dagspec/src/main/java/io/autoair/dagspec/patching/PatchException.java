package io.autoair.dagspec.patching;

/** A patch that cannot be applied. The message names the step, the cause and the fix. */
public final class PatchException extends RuntimeException {
  PatchException(String message) {
    super(message);
  }
}
