package io.autoair.dagspec.schedule;

import io.autoair.dagspec.finding.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a cron expression or preset, and works out what a wrong one was meant to be. */
final class CronParser {
  private static final int MAX_LENGTH = 2000;
  private static final Pattern FIELD = Pattern.compile("(?U)\\S+");
  private static final Map<String, String> PRESETS =
      Map.of(
          "@hourly", "0 * * * *",
          "@daily", "0 0 * * *",
          "@midnight", "0 0 * * *",
          "@weekly", "0 0 * * 0",
          "@monthly", "0 0 1 * *",
          "@quarterly", "0 0 1 */3 *",
          "@yearly", "0 0 1 1 *",
          "@annually", "0 0 1 1 *");

  private CronParser() {}

  static Cron parse(String expression) throws InvalidCronException {
    if (expression.length() > MAX_LENGTH) {
      throw new InvalidCronException("it is over " + MAX_LENGTH + " characters; use ranges", null);
    }
    // Airflow expands @quarterly itself, and only in lower case. croniter knows the others.
    String preset =
        expression.equalsIgnoreCase("@quarterly")
            ? expression
            : expression.toLowerCase(Locale.ROOT);
    List<String> texts = fields(PRESETS.getOrDefault(preset, expression));
    if (texts.size() < 5 || texts.size() > 7) {
      throw wrongShape(texts);
    }
    List<FieldValues> fields = new ArrayList<>();
    for (CronField field : CronField.values()) {
      int index = field.position;
      String absent = field == CronField.SECOND ? "0" : "*";
      try {
        fields.add(
            new FieldValues(field, index < texts.size() ? texts.get(index) : absent, texts.size()));
      } catch (FieldValues.BadItem bad) {
        String order =
            texts.size() > 5 ? " (Airflow reads seconds from the sixth field, not the first)" : "";
        throw new InvalidCronException(
            "%s '%.40s' %s%s".formatted(field.label, bad.item, bad.getMessage(), order),
            corrected(texts, field, bad.item));
      }
    }
    return new Cron(fields, texts);
  }

  private static List<String> fields(String expression) {
    return FIELD.matcher(expression).results().map(MatchResult::group).toList();
  }

  private static InvalidCronException wrongShape(List<String> texts) {
    if (texts.size() != 1) {
      return new InvalidCronException(
          "it has "
              + texts.size()
              + " fields; write five: minute, hour, day of month, month and day of week",
          null);
    }
    TreeSet<String> presets = new TreeSet<>(PRESETS.keySet());
    return new InvalidCronException(
        "it is neither five fields nor one of " + String.join(", ", presets),
        Spelling.nearest(texts.get(0), presets).orElse(null));
  }

  /** The expression with one item put right, if that is all that it needs. */
  private static @Nullable String corrected(List<String> texts, CronField field, String item) {
    String meant = meant(texts, field, item.toUpperCase(Locale.ROOT));
    if (meant == null || meant.equalsIgnoreCase(item)) {
      return null;
    }
    List<String> items = new ArrayList<>(List.of(texts.get(field.position).split(",", -1)));
    items.replaceAll(each -> each.equals(item) ? meant : each);
    List<String> repaired = new ArrayList<>(texts);
    repaired.set(field.position, String.join(",", items));
    String expression = String.join(" ", repaired);
    try {
      parse(expression);
      return expression;
    } catch (InvalidCronException another) {
      return another.corrected();
    }
  }

  private static @Nullable String meant(List<String> texts, CronField field, String item) {
    if (texts.size() > 5) {
      // Likely Quartz's order, where every field means something else.
      return null;
    }
    if (item.equals("?")) {
      return "*";
    }
    return switch (field) {
      case HOUR -> item.equals("24") ? "0" : null;
      case MINUTE -> item.equals("60") ? "0" : null;
      case MONTH, WEEKDAY ->
          item.replaceAll("([A-Z]{3})[A-Z]+", "$1").replaceFirst("^(\\d)L$", "L$1");
      default -> null;
    };
  }
}
