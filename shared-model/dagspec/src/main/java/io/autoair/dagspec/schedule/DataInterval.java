package io.autoair.dagspec.schedule;

import java.time.Instant;

/** What a scheduled run covers. Its logical date is the start, and it is due at the end. */
public record DataInterval(Instant start, Instant end) {}
