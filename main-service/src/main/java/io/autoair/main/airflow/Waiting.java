package io.autoair.main.airflow;

import io.autoair.operations.CallContext;
import io.autoair.operations.Caller;
import io.autoair.runtime.authoring.Notes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets calls wait for Airflow. Each holds a worker, so few may: the rest get their answer now. */
final class Waiting {
  private static final int LONGEST_SECONDS = 120;
  private static final int PER_CALLER = 8;
  private static final int IN_ALL = 64;
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;

  private final List<String> waiters = new ArrayList<>();

  /** The last look. If that is still not settled after a wait, {@code notes} is told. */
  <T> T until(
      Caller caller,
      @Nullable Integer seconds,
      Notes notes,
      Supplier<T> look,
      Predicate<T> settled) {
    int patience = Math.min(Inputs.atLeast(0, "wait_seconds", seconds, 0), LONGEST_SECONDS);
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(patience);
    T seen = look.get();
    if (patience == 0 || settled.test(seen)) {
      return seen;
    }
    if (!enter(caller.subject())) {
      notes.add("Too many calls are waiting, so this one did not; call again shortly.");
      return seen;
    }
    CallContext call = CallContext.current();
    try {
      for (long pause = FIRST_PAUSE_MILLIS;
          !settled.test(seen);
          pause = Math.min(pause * 3 / 2, LONGEST_PAUSE_MILLIS)) {
        long left = TimeUnit.NANOSECONDS.toMillis(end - System.nanoTime());
        if (left <= 0) {
          notes.add("Waited " + patience + " s; call again to wait longer.");
          break;
        }
        call.report("Waiting for Airflow, for up to " + (left + 999) / 1000 + " s more");
        call.pause(Duration.ofMillis(Math.min(pause, left)));
        seen = look.get();
      }
    } finally {
      leave(caller.subject());
    }
    return seen;
  }

  private synchronized boolean enter(String subject) {
    return waiters.size() < IN_ALL
        && Collections.frequency(waiters, subject) < PER_CALLER
        && waiters.add(subject);
  }

  private synchronized void leave(String subject) {
    waiters.remove(subject);
  }
}
