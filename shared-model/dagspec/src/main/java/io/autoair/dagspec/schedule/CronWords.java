package io.autoair.dagspec.schedule;

import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.Month;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** Says in English what a cron expression selects, which is not always what it seems to. */
final class CronWords {
  private static final int MOST_TIMES_LISTED = 6;
  private static final List<String> PLACES =
      List.of("first", "second", "third", "fourth", "fifth", "last");

  private CronWords() {}

  static String of(Cron cron) {
    return times(cron)
        + ", "
        + days(cron)
        + restriction(cron.get(CronField.MONTH), " in ", month -> name(Month.of(month)))
        + restriction(cron.get(CronField.YEAR), " in ", Integer::toString);
  }

  private static String times(Cron cron) {
    FieldValues hours = cron.get(CronField.HOUR);
    FieldValues minutes = cron.get(CronField.MINUTE);
    FieldValues seconds = cron.get(CronField.SECOND);
    String atSeconds =
        seconds.values.length() == 1 ? "" : " (" + within(seconds, "of the minute") + ")";
    if (hours.values.cardinality() * minutes.values.cardinality() > MOST_TIMES_LISTED) {
      return within(minutes, "of the hour")
          + atSeconds
          + restriction(hours, " in hours ", Integer::toString);
    }
    List<String> times = new ArrayList<>();
    for (int hour : hours.values.stream().toArray()) {
      minutes.values.stream().forEach(minute -> times.add(LocalTime.of(hour, minute).toString()));
    }
    return "at " + joined(times) + atSeconds;
  }

  private static String within(FieldValues field, String whole) {
    int step = field.values.nextSetBit(1);
    if (field.isFull()) {
      return "every " + field.field.label;
    }
    boolean even =
        step * field.values.cardinality() == field.field.size()
            && field.values.stream().allMatch(value -> value % step == 0);
    return even && field.values.get(0)
        ? "every " + step + " " + field.field.label + "s"
        : "at " + field.field.label + " " + listed(field.values, Integer::toString) + " " + whole;
  }

  private static String days(Cron cron) {
    FieldValues days = cron.get(CronField.DAY);
    FieldValues weekdays = cron.get(CronField.WEEKDAY);
    boolean everyWeekday = weekdays.isFull() && weekdays.placed.isEmpty();
    boolean either = cron.takesEitherDay() && !days.nearestWeekday && weekdays.placed.isEmpty();
    if (either ? days.isFull() || everyWeekday : days.isFull() && everyWeekday) {
      return "every day";
    }
    if (everyWeekday) {
      return "on " + daysOfMonth(days);
    }
    // With # or W, croniter lets that field alone decide.
    boolean placed = !weekdays.placed.isEmpty();
    if (days.isFull() || (placed && !days.nearestWeekday)) {
      return "on " + daysOfWeek(weekdays);
    }
    if (days.nearestWeekday) {
      return "on " + daysOfMonth(days) + (placed ? " if it is " + daysOfWeek(weekdays) : "");
    }
    return "on " + daysOfMonth(days) + " and also on " + daysOfWeek(weekdays);
  }

  private static String daysOfMonth(FieldValues days) {
    List<String> parts = new ArrayList<>();
    if (!days.values.isEmpty()) {
      String nearest = days.nearestWeekday ? "the weekday nearest to " : "";
      parts.add(nearest + "day " + listed(days.values, Integer::toString));
    }
    if (days.lastDay) {
      parts.add("the last day");
    }
    return joined(parts) + " of the month";
  }

  private static String daysOfWeek(FieldValues weekdays) {
    if (weekdays.placed.isEmpty()) {
      return listed(weekdays.values, CronWords::weekday);
    }
    return joined(
            weekdays.placed.stream()
                .map(at -> "the " + PLACES.get(at / 7 - 1) + " " + weekday(at % 7))
                .toList())
        + " of the month";
  }

  private static String restriction(FieldValues field, String lead, IntFunction<String> name) {
    return field.isFull() ? "" : lead + listed(field.values, name);
  }

  private static String listed(BitSet values, IntFunction<String> name) {
    List<String> parts = new ArrayList<>();
    for (int first = values.nextSetBit(0); first >= 0; ) {
      int end = values.nextClearBit(first);
      boolean span = end - first > 2;
      parts.add(name.apply(first) + (span ? " to " + name.apply(end - 1) : ""));
      first = values.nextSetBit(span ? end : first + 1);
    }
    return joined(parts);
  }

  private static String joined(List<String> parts) {
    int last = parts.size() - 1;
    return last == 0
        ? parts.get(0)
        : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
  }

  private static String weekday(int fromSunday) {
    return name(DayOfWeek.SUNDAY.plus(fromSunday));
  }

  private static String name(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
