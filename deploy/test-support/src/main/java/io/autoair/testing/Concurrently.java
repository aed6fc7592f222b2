package io.autoair.testing;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes calls race. */
public final class Concurrently {
  private Concurrently() {}

  /** Starts {@code count} calls at the same moment, a thread each, and returns their results. */
  public static <T> List<T> run(int count, IntFunction<T> call) {
    Phaser start = new Phaser(count);
    List<CompletableFuture<T>> calls =
        IntStream.range(0, count)
            .mapToObj(
                index ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          start.arriveAndAwaitAdvance();
                          return call.apply(index);
                        },
                        task -> new Thread(task).start()))
            .toList();
    return calls.stream().map(CompletableFuture::join).toList();
  }
}
