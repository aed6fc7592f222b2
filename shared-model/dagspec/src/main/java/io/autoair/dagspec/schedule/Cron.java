package io.autoair.dagspec.schedule;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A cron expression: a set of times on a wall clock. */
public final class Cron {
  /** How far croniter looks before it gives up. */
  private static final int YEARS_SEARCHED = 50;

  private final List<FieldValues> fields;
  private final boolean anyDay;
  private final boolean anyWeekday;

  Cron(List<FieldValues> fields, List<String> texts) {
    this.fields = fields;
    anyDay = isOpen(get(CronField.DAY), texts.get(CronField.WEEKDAY.position));
    anyWeekday = isOpen(get(CronField.WEEKDAY), texts.get(CronField.DAY.position));
  }

  public static Cron parse(String expression) throws InvalidCronException {
    return CronParser.parse(expression);
  }

  /** A day field that lists every value counts as {@code *} only beside a starred one. */
  private static boolean isOpen(FieldValues field, String otherDayField) {
    return field.star || (field.isFull() && otherDayField.contains("*"));
  }

  FieldValues get(CronField field) {
    return fields.get(field.position);
  }

  /** Whether a date needs to match only one of day of month and day of week. */
  boolean takesEitherDay() {
    return !anyDay && !anyWeekday;
  }

  public boolean coversEveryHour() {
    return get(CronField.HOUR).isFull();
  }

  /** False only if no time of day of its own lies from {@code start} up to {@code end}. */
  public boolean mayFallBetween(LocalTime start, LocalTime end) {
    LocalTime first = timeOfDay(start, 1);
    return !end.isAfter(start) || (first != null && first.isBefore(end));
  }

  public boolean coversEverySecond() {
    return get(CronField.SECOND).isFull();
  }

  /** Whether a field is {@code R}, which Airflow draws anew whenever it reads the expression. */
  public boolean isRandom() {
    return fields.stream().anyMatch(field -> field.random);
  }

  public boolean neverComes() {
    int firstYear = get(CronField.YEAR).values.nextSetBit(0);
    return next(LocalDate.of(firstYear - 1, 12, 31).atTime(LocalTime.MAX)) == null;
  }

  public @Nullable LocalDateTime next(LocalDateTime after) {
    return nearest(after.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1), 1);
  }

  public @Nullable LocalDateTime previous(LocalDateTime before) {
    return nearest(before.minusNanos(1).truncatedTo(ChronoUnit.SECONDS), -1);
  }

  private @Nullable LocalDateTime nearest(LocalDateTime from, int direction) {
    if (!takesEitherDay()) {
      return search(from, direction, date -> matchesDay(date) && matchesWeekday(date));
    }
    // croniter makes two searches and fails if either does. # and W hold in both.
    boolean placed = !get(CronField.WEEKDAY).placed.isEmpty();
    boolean nearestWeekday = get(CronField.DAY).nearestWeekday;
    LocalDateTime byDay =
        search(from, direction, date -> matchesDay(date) && (!placed || matchesWeekday(date)));
    LocalDateTime byWeekday =
        search(
            from, direction, date -> matchesWeekday(date) && (!nearestWeekday || matchesDay(date)));
    if (byDay == null || byWeekday == null) {
      return null;
    }
    return byDay.isBefore(byWeekday) == (direction > 0) ? byDay : byWeekday;
  }

  private @Nullable LocalDateTime search(
      LocalDateTime from, int direction, Predicate<LocalDate> matches) {
    FieldValues years = get(CronField.YEAR);
    LocalTime time = from.toLocalTime();
    for (LocalDate date = from.toLocalDate();
        Math.abs(date.getYear() - from.getYear()) <= YEARS_SEARCHED;
        date = date.plusDays(direction)) {
      if ((years.isFull() || years.values.get(date.getYear()))
          && get(CronField.MONTH).values.get(date.getMonthValue())
          && matches.test(date)) {
        LocalTime found = timeOfDay(time, direction);
        if (found != null) {
          return date.atTime(found);
        }
      }
      time = direction > 0 ? LocalTime.MIN : LocalTime.MAX;
    }
    return null;
  }

  private @Nullable LocalTime timeOfDay(LocalTime from, int direction) {
    int edge = direction > 0 ? 0 : 59;
    for (int hour = seek(CronField.HOUR, from.getHour(), direction);
        hour >= 0;
        hour = seek(CronField.HOUR, hour + direction, direction)) {
      boolean sameHour = hour == from.getHour();
      for (int minute = seek(CronField.MINUTE, sameHour ? from.getMinute() : edge, direction);
          minute >= 0;
          minute = seek(CronField.MINUTE, minute + direction, direction)) {
        boolean sameMinute = sameHour && minute == from.getMinute();
        int second = seek(CronField.SECOND, sameMinute ? from.getSecond() : edge, direction);
        if (second >= 0) {
          return LocalTime.of(hour, minute, second);
        }
      }
    }
    return null;
  }

  private int seek(CronField field, int from, int direction) {
    BitSet values = get(field).values;
    return direction > 0 ? values.nextSetBit(from) : values.previousSetBit(from);
  }

  private boolean matchesDay(LocalDate date) {
    FieldValues days = get(CronField.DAY);
    int length = date.lengthOfMonth();
    int day = date.getDayOfMonth();
    if (!days.nearestWeekday) {
      return days.values.get(day) || (days.lastDay && day == length);
    }
    int wanted = Math.min(days.values.nextSetBit(0), length);
    return switch (date.withDayOfMonth(wanted).getDayOfWeek()) {
      case SATURDAY -> day == (wanted > 1 ? wanted - 1 : 3);
      case SUNDAY -> day == (wanted < length ? wanted + 1 : wanted - 2);
      default -> day == wanted;
    };
  }

  private boolean matchesWeekday(LocalDate date) {
    FieldValues weekdays = get(CronField.WEEKDAY);
    int weekday = date.getDayOfWeek().getValue() % 7;
    int day = date.getDayOfMonth();
    if (weekdays.placed.isEmpty()) {
      return weekdays.values.get(weekday);
    }
    return weekdays.placed.contains(7 * ((day + 6) / 7) + weekday)
        || (day + 7 > date.lengthOfMonth()
            && weekdays.placed.contains(7 * FieldValues.LAST + weekday));
  }
}
