package io.autoair.runtime.http;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.time.Duration;

/** How often each subject may call this process. A whole minute's calls may come at once. */
public final class RateLimit {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private final int perMinute;
  private final LoadingCache<String, Bucket> buckets;

  /** 0 is no limit. */
  public RateLimit(int perMinute) {
    this.perMinute = perMinute;
    // After a quiet minute a bucket is full, and so no different from a new one.
    buckets =
        Caffeine.newBuilder()
            .expireAfterAccess(MINUTE)
            .build(
                subject ->
                    Bucket.builder()
                        .addLimit(
                            limit -> limit.capacity(perMinute).refillGreedy(perMinute, MINUTE))
                        .build());
  }

  /** Counts a call. Returns 0 when it may go ahead, else the seconds until one may. */
  public long secondsToWait(String subject) {
    if (perMinute == 0) {
      return 0;
    }
    ConsumptionProbe probe = buckets.get(subject).tryConsumeAndReturnRemaining(1);
    return probe.isConsumed()
        ? 0
        : Duration.ofNanos(probe.getNanosToWaitForRefill()).toSeconds() + 1;
  }
}
