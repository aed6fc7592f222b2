package io.autoair.operations.dispatch;

import io.autoair.operations.Refusal;
import java.lang.System.Logger.Level;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Keeps the details of our own faults in the log, and gives the caller an id to find them by. */
public final class Masking {
  private Masking() {}

  /** Does the work, and throws nothing but a {@link Refusal}. */
  public static <T> T run(String name, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error fault) {
      // Errors too: one call that exhausts the heap must still get an answer.
      throw refusal(name, fault);
    }
  }

  public static Refusal refusal(String name, Throwable fault) {
    if (fault instanceof CompletionException && fault.getCause() != null) {
      return refusal(name, fault.getCause());
    }
    if (fault instanceof Refusal refusal) {
      return refusal;
    }
    String id = UUID.randomUUID().toString();
    System.getLogger(Masking.class.getName())
        .log(Level.ERROR, name + " failed with error id " + id, fault);
    return new Refusal(
        Refusal.Kind.INTERNAL,
        name + " failed unexpectedly",
        "look for error id " + id + " in AutoAir's log");
  }
}
