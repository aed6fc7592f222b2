package io.autoair.runtime.signin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Masking;
import io.autoair.runtime.airflow.Daemons;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an authority, such as Airflow, said about each key. An answer holds for a minute. While the
 * authority is unavailable it holds for up to an hour; any other refusal ends it at once. Callers
 * who ask about one key at the same time share one question.
 */
public final class RecentAnswers<V> {
  private static final Duration FRESH = Duration.ofMinutes(1);
  private static final Duration OUTAGE = Duration.ofHours(1);
  private static final Duration RETRY = Duration.ofSeconds(10);

  /** How long someone with an old answer waits for a new one. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final int QUESTIONS_AT_ONCE = 16;

  private record Known<V>(V value, Instant askAgain, Instant end) {}

  private final Cache<String, Known<V>> known;
  private final Map<String, CompletableFuture<V>> asking = new ConcurrentHashMap<>();
  private final Executor threads =
      Executors.newFixedThreadPool(QUESTIONS_AT_ONCE, Daemons.named("access-checks"));
  private final Clock clock;
  private final Duration limit;

  /** {@code timeout} is the authority's own, whose message is better than the one from here. */
  public RecentAnswers(int capacity, Duration timeout, Clock clock) {
    this.known = Caffeine.newBuilder().maximumSize(capacity).expireAfterWrite(OUTAGE).build();
    this.limit = timeout.plusSeconds(1);
    this.clock = clock;
  }

  /** Never blocks. {@code ask} may, and throws a {@link Refusal} when it has no answer. */
  public CompletableFuture<V> get(String key, Supplier<V> ask) {
    Instant now = clock.instant();
    Known<V> old = known.getIfPresent(key);
    if (old == null || !now.isBefore(old.end())) {
      return ask(key, old, ask).copy();
    }
    if (now.isBefore(old.askAgain())) {
      return CompletableFuture.completedFuture(old.value());
    }
    // During an outage, only one request in a while waits to see whether it is over.
    Known<V> postponed = new Known<>(old.value(), now.plus(RETRY), old.end());
    known.asMap().replace(key, old, postponed);
    return ask(key, postponed, ask)
        .exceptionallyCompose(
            fault ->
                isOutage(refusal(fault))
                    ? CompletableFuture.completedFuture(old.value())
                    : CompletableFuture.failedFuture(fault))
        .completeOnTimeout(old.value(), PATIENCE.toMillis(), MILLISECONDS);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each outcome ends in the future that is returned.
  private CompletableFuture<V> ask(String key, @Nullable Known<V> seen, Supplier<V> ask) {
    CompletableFuture<V> answer = new CompletableFuture<>();
    CompletableFuture<V> underWay = asking.putIfAbsent(key, answer);
    if (underWay != null) {
      return underWay;
    }
    CompletableFuture.supplyAsync(() -> remember(key, seen, ask), threads)
        .orTimeout(limit.toMillis(), MILLISECONDS)
        .whenComplete(
            (value, fault) -> {
              asking.remove(key);
              if (fault == null) {
                answer.complete(value);
              } else {
                answer.completeExceptionally(refusal(fault));
              }
            });
    return answer;
  }

  private V remember(String key, @Nullable Known<V> seen, Supplier<V> ask) {
    Instant now = clock.instant();
    Known<V> latest = known.getIfPresent(key);
    if (latest != null && (seen == null || latest.end().isAfter(seen.end()))) {
      return latest.value(); // Another's question was answered since this caller looked.
    }
    try {
      V value = ask.get();
      known.put(key, new Known<>(value, now.plus(FRESH), now.plus(OUTAGE)));
      return value;
    } catch (Refusal refusal) {
      if (!isOutage(refusal)) {
        known.invalidate(key);
      }
      throw refusal;
    }
  }

  private static boolean isOutage(Refusal refusal) {
    return refusal.kind() == Refusal.Kind.UNAVAILABLE;
  }

  private static Refusal refusal(Throwable fault) {
    return fault instanceof TimeoutException
        ? new Refusal(
            Refusal.Kind.UNAVAILABLE,
            "your access could not be checked in time",
            "try again; if it lasts, see whether Airflow is overloaded")
        : Masking.refusal("checking access", fault);
  }
}
