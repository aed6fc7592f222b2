package io.autoair.dagspec.schedule;

import java.util.BitSet;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one field of a cron expression selects. */
final class FieldValues {
  /** The place of the last such weekday in a month, after the first to the fifth. */
  static final int LAST = 6;

  private static final Pattern RANGE = Pattern.compile("(\\w+|\\*(?=/))(?:-(\\w+))?(?:/(\\d+))?");
  private static final Pattern NTH = Pattern.compile("(\\w+|[a-z]+-[a-z]+)#0*([1-5])|l(\\d+)");
  private static final Pattern NEAREST = Pattern.compile("(\\d+)w|w(\\d+)");
  private static final Pattern RANDOM = Pattern.compile("r(?:\\((\\d+)-(\\d+)\\))?(/\\d+)?");

  /** An item of the field's list that Airflow refuses. */
  static final class BadItem extends Exception {
    private static final long serialVersionUID = 1;

    final String item;

    BadItem(String item, String message) {
      super(message, null, false, false);
      this.item = item;
    }
  }

  final CronField field;
  final BitSet values = new BitSet();

  /** The weekdays that count only at some places in the month, as {@code 7 * place + weekday}. */
  final SortedSet<Integer> placed = new TreeSet<>();

  boolean star;
  boolean lastDay;
  boolean nearestWeekday;
  boolean random;

  private final int fieldCount;
  private String item = "";

  FieldValues(CronField field, String text, int fieldCount) throws BadItem {
    this.field = field;
    this.fieldCount = fieldCount;
    boolean takesQuestionMark = field == CronField.DAY || field == CronField.WEEKDAY;
    String[] items = (takesQuestionMark && text.equals("?") ? "*" : text).split(",", -1);
    for (String written : items) {
      item = written;
      add(written.toLowerCase(Locale.ROOT), items.length == 1);
    }
    if (!placed.isEmpty()
        && values.cardinality() + (star ? 1 : 0) != field.size()
        && values.stream().anyMatch(day -> placed.stream().noneMatch(at -> at % 7 == day))) {
      throw new BadItem(text, "mixes plain days with # or L; use only one kind");
    }
    if (star) {
      values.set(field.min, field.max + 1);
    }
  }

  boolean isFull() {
    return values.cardinality() == field.size();
  }

  private void add(String text, boolean alone) throws BadItem {
    Matcher nearest = NEAREST.matcher(text);
    Matcher nth = NTH.matcher(text);
    Matcher drawn = RANDOM.matcher(text);
    if (text.equals("*")) {
      star = true;
    } else if (field == CronField.DAY && text.equals("l")) {
      lastDay = true;
    } else if (field == CronField.DAY && nearest.matches()) {
      if (!alone) {
        throw new BadItem(item, "stands in a list; W takes one day only");
      }
      nearestWeekday = true;
      values.set(inRange(number(nearest.group(nearest.group(1) == null ? 2 : 1))));
    } else if (field == CronField.WEEKDAY && nth.matches()) {
      boolean last = nth.group(3) != null;
      int place = last ? LAST : number(nth.group(2));
      BitSet days = range(nth.group(last ? 3 : 1));
      days.stream().forEach(day -> placed.add(7 * place + day));
      values.or(days);
    } else if (alone && drawn.matches()) {
      random = true;
      int low = drawn.group(1) == null ? field.min : number(drawn.group(1));
      int high = drawn.group(1) == null ? field.max : number(drawn.group(2));
      if (low >= high) {
        throw unknown();
      }
      values.or(range(low + "-" + high + (drawn.group(3) == null ? "" : drawn.group(3))));
    } else {
      values.or(range(text));
    }
  }

  private BitSet range(String text) throws BadItem {
    Matcher range = RANGE.matcher(text);
    if (!range.matches()) {
      throw unknown();
    }
    BitSet selected = new BitSet();
    int low = range.group(1).equals("*") ? field.min : value(range.group(1));
    String end = range.group(2);
    if (end == null && range.group(3) == null) {
      selected.set(inRange(low));
      return selected;
    }
    int high = end == null || (field == CronField.DAY && end.equals("l")) ? field.max : value(end);
    int step = range.group(3) == null ? 1 : number(range.group(3));
    if (step == 0) {
      throw new BadItem(item, "has a step of 0; use 1 or more");
    }
    if (Math.max(low, high) > field.max) {
      throw unknown();
    }
    if (low == high) {
      // To croniter, MON-MON is the whole way round.
      steps(selected, field.min, field.max, step);
    } else if (low < high) {
      steps(selected, low, high, step);
    } else {
      steps(selected, low, field.max, step);
      // croniter carries a step over the wrap only when it overshoots the end by two or more.
      int overshoot = selected.length() - 1 + step - field.max;
      steps(selected, field.min + (overshoot > 1 ? overshoot : 0), high, step);
    }
    return selected;
  }

  private void steps(BitSet selected, int from, int to, int step) throws BadItem {
    for (int value = from; value <= to; value += step) {
      selected.set(inRange(value));
    }
  }

  private int value(String text) throws BadItem {
    if (!text.chars().allMatch(Character::isDigit)) {
      int index = field.names().indexOf(text);
      if (index < 0) {
        throw unknown();
      }
      return field.min + index;
    }
    int number = number(text);
    if (field == CronField.WEEKDAY && number == 7 && fieldCount == 5) {
      return 0;
    }
    return field == CronField.DAY && number == 0 && fieldCount == 6 ? 1 : number;
  }

  /** Any number past every field's range behaves alike, so a long one need not overflow. */
  private static int number(String digits) {
    return (int) Math.min(Double.parseDouble(digits), 1_000_000);
  }

  private int inRange(int value) throws BadItem {
    if (value < field.min || value > field.max) {
      throw unknown();
    }
    return value;
  }

  private BadItem unknown() {
    return new BadItem(item, "is not valid; the field takes " + field.accepted());
  }
}
