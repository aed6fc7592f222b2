package io.autoair.runtime.airflow;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;

/** When a call to Airflow must end. Each byte of a stream earns it more time, up to a limit. */
final class Deadline {
  private final long timeout;
  private final long latest;
  private volatile long end;

  Deadline(Duration timeout, int timeoutsInAll) {
    this.timeout = timeout.toNanos();
    long now = System.nanoTime();
    end = now + this.timeout;
    latest = now + this.timeout * timeoutsInAll;
  }

  long nanosLeft() {
    return Math.min(end - System.nanoTime(), latest - System.nanoTime());
  }

  InputStream extendedBy(InputStream body) {
    return new FilterInputStream(body) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = super.read(bytes, offset, length);
        end = System.nanoTime() + timeout;
        return read;
      }
    };
  }
}
