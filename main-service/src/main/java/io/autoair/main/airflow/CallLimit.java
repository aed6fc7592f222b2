package io.autoair.main.airflow;

import io.autoair.operations.CallContext;
import io.autoair.operations.Refusal;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Keeps a slow Airflow from holding every worker, so that the other tools go on answering. */
final class CallLimit {
  /** With the calls that may wait on a model, still fewer than the server's workers. */
  static final int AT_ONCE = 192;

  private final Semaphore free = new Semaphore(AT_ONCE);

  <T> T run(Supplier<T> work) {
    if (!free.tryAcquire()) {
      throw new Refusal(
          Refusal.Kind.UNAVAILABLE,
          AT_ONCE + " calls are waiting for Airflow already, so this one was not made",
          "try again shortly; if it lasts, see whether Airflow is overloaded");
    }
    try {
      CallContext.current().waitsElsewhere();
      return work.get();
    } finally {
      free.release();
    }
  }
}
