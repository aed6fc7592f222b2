package io.autoair.runtime.http;

import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Observer;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What Prometheus scrapes. No label holds a caller's text, so the series are bounded. */
final class Metrics implements Observer {
  private static final Duration[] BUCKETS =
      LongStream.of(1, 5, 25, 100, 500, 2_500, 10_000, 60_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private record Series(String operation, Refusal.@Nullable Kind refusal) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Series, Timer> timers = new ConcurrentHashMap<>();

  Metrics() {
    new JvmMemoryMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
  }

  @Override
  public void called(String operation, Refusal.@Nullable Kind refusal, long nanos) {
    timers
        .computeIfAbsent(new Series(operation, refusal), this::timer)
        .record(nanos, TimeUnit.NANOSECONDS);
  }

  /** A request that reached no operation. */
  void turnedAway(int status) {
    registry.counter("autoair.requests.refused", "status", String.valueOf(status)).increment();
  }

  void scrape(RoutingContext context) {
    context
        .response()
        .putHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        .end(registry.scrape());
  }

  private Timer timer(Series series) {
    Refusal.Kind refusal = series.refusal();
    return Timer.builder("autoair.operation")
        .description("Calls of each operation and reads of each resource")
        .tag("operation", series.operation())
        .tag("outcome", refusal == null ? "ok" : refusal.name().toLowerCase(Locale.ROOT))
        .serviceLevelObjectives(BUCKETS)
        .register(registry);
  }
}
