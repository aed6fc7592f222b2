package io.autoair.runtime.airflow;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** Work with Airflow that is under way on another thread. */
public final class Pending<T> {
  private static final Executor THREADS = Executors.newCachedThreadPool(Daemons.named("airflow"));

  /** Airflow's API server has few database connections, and others need some. */
  private static final int AT_ONCE = 4;

  private final CompletableFuture<T> result;

  private Pending(CompletableFuture<T> result) {
    this.result = result;
  }

  public static <T> Pending<T> start(Supplier<T> work) {
    return new Pending<>(CompletableFuture.supplyAsync(work, THREADS));
  }

  /** The results in the inputs' order, a few being worked on at a time. */
  public static <I, T> List<T> each(List<I> inputs, Function<I, T> work) {
    List<T> results = new ArrayList<>();
    Deque<Pending<T>> open = new ArrayDeque<>();
    for (I input : inputs) {
      if (open.size() == AT_ONCE) {
        results.add(open.remove().get());
      }
      open.add(start(() -> work.apply(input)));
    }
    open.forEach(pending -> results.add(pending.get()));
    return results;
  }

  /** Gives up at {@code patience} from now, for work that the caller can do without. */
  public Pending<T> within(Duration patience, T otherwise) {
    return new Pending<>(
        result.completeOnTimeout(otherwise, patience.toMillis(), TimeUnit.MILLISECONDS));
  }

  /** Waits, and throws what the work threw. */
  public T get() {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
  }
}
