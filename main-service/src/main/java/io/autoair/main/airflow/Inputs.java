package io.autoair.main.airflow;

import io.autoair.operations.Refusal;
import io.autoair.operations.dispatch.Choices;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks the arguments that several Airflow tools take. */
final class Inputs {
  private Inputs() {}

  static int atLeast(int least, String name, @Nullable Integer given, int fallback) {
    if (given != null && given < least) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT, name, given + " is too small", "use " + least + " or more");
    }
    return given == null ? fallback : given;
  }

  /** In UTC unless it has an offset. A bare date gets {@code timeOfDay}. */
  static Instant time(String name, String given, LocalTime timeOfDay) {
    String text = given.strip().toUpperCase(Locale.ROOT).replace(' ', 'T');
    try {
      if (!text.contains("T")) {
        return LocalDate.parse(text).atTime(timeOfDay).toInstant(ZoneOffset.UTC);
      }
      return Instant.from(DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(text))
          .truncatedTo(ChronoUnit.MICROS);
    } catch (DateTimeParseException e) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          name,
          Choices.quote(given) + " is not a date",
          "write it as 2026-03-01 or 2026-03-01T06:00:00+01:00");
    }
  }
}
