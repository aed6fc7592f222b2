package io.autoair.dagspec.resolving;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates and times as people write them, as long as there is only one way to read them. */
final class Dates {
  private static final int LONGEST = 60;
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4})(.*)");

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("H:mm[:ss")
          .optionalStart()
          .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
          .toFormatter(Locale.ENGLISH);

  private static final List<DateTimeFormatter> FORMATS =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuu.M.d",
              "uuuuMMdd",
              "d MMM uuuu",
              "d MMMM uuuu",
              "d-MMM-uuuu",
              "MMM d[,] uuuu",
              "MMMM d[,] uuuu")
          .map(
              date ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .appendPattern(date + "[['T'][ ]")
                      .append(TIME)
                      .appendPattern("[ ][XXX][X]]")
                      .toFormatter(Locale.ENGLISH)
                      .withResolverStyle(ResolverStyle.STRICT))
          .toList();

  private Dates() {}

  /** The moment in {@code zone}; text with no offset is a wall-clock time there. */
  static @Nullable ZonedDateTime parse(String text, ZoneId zone) {
    if (text.length() > LONGEST) {
      return null;
    }
    String clean = text.strip().endsWith("UTC") ? text.strip().replace("UTC", "Z") : text.strip();
    for (DateTimeFormatter format : FORMATS) {
      TemporalAccessor parsed = parse(clean, format);
      if (parsed != null) {
        return moment(parsed, zone);
      }
    }
    return null;
  }

  static @Nullable LocalTime parseTime(String text) {
    TemporalAccessor parsed = parse(text.strip(), TIME);
    return parsed == null ? null : LocalTime.from(parsed).truncatedTo(ChronoUnit.MICROS);
  }

  /** The ISO spellings that text with the year last could mean, day first and month first. */
  static List<String> readings(String text) {
    Matcher parts = YEAR_LAST.matcher(text.strip());
    if (!parts.matches()) {
      return List.of();
    }
    int first = Integer.parseInt(parts.group(1));
    int second = Integer.parseInt(parts.group(2));
    return Stream.of(List.of(second, first), List.of(first, second))
        .map(
            order ->
                String.format(
                    Locale.ROOT,
                    "%s-%02d-%02d%s",
                    parts.group(3),
                    order.get(0),
                    order.get(1),
                    parts.group(4)))
        .filter(iso -> parse(iso, ZoneOffset.UTC) != null)
        .distinct()
        .toList();
  }

  private static @Nullable TemporalAccessor parse(String text, DateTimeFormatter format) {
    try {
      return format.parse(text);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static @Nullable ZonedDateTime moment(TemporalAccessor parsed, ZoneId zone) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    LocalDateTime local =
        LocalDate.from(parsed)
            .atTime(time == null ? LocalTime.MIDNIGHT : time.truncatedTo(ChronoUnit.MICROS));
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    // Pendulum takes the second of a repeated hour.
    ZonedDateTime moment =
        offset == null
            ? local.atZone(zone).withLaterOffsetAtOverlap()
            : local.atOffset(offset).atZoneSameInstant(zone);
    // Python's years end at 1 and 9999, in this zone and in UTC.
    boolean inRange =
        Stream.of(moment, moment.withZoneSameInstant(ZoneOffset.UTC))
            .allMatch(at -> at.getYear() >= 1 && at.getYear() <= 9999);
    return inRange ? moment : null;
  }
}
