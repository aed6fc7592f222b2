package io.autoair.dagspec.resolving;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Durations: {@code 90s}, {@code 1h30m}, {@code 5 minutes}, ISO 8601, or seconds. */
final class Durations {
  private static final int LONGEST = 60;
  private static final BigDecimal PYTHON_MAXIMUM = BigDecimal.valueOf(999_999_999L * 86_400);
  private static final Pattern PART = Pattern.compile("\\G\\s*(\\d+(?:\\.\\d+)?)\\s*([a-z]+)");

  private Durations() {}

  static @Nullable Duration parse(String text) {
    String clean = text.strip().toLowerCase(Locale.ROOT);
    if (clean.isEmpty() || clean.length() > LONGEST) {
      return null;
    }
    if (clean.startsWith("-")) {
      Duration positive = clean.startsWith("--") ? null : parse(clean.substring(1));
      return positive == null ? null : positive.negated();
    }
    // Java's ISO parser lacks weeks.
    if (clean.startsWith("p")) {
      return clean.endsWith("w") ? sum(clean.substring(1)) : iso(clean);
    }
    return sum(clean);
  }

  static @Nullable Duration ofSeconds(BigDecimal seconds) {
    if (seconds.abs().compareTo(PYTHON_MAXIMUM) > 0) {
      return null;
    }
    if (seconds.scale() == 0) {
      return Duration.ofSeconds(seconds.longValue());
    }
    BigDecimal rounded =
        BigDecimal.valueOf(seconds.doubleValue()).setScale(6, RoundingMode.HALF_EVEN);
    return Duration.ofSeconds(
        rounded.longValue(), rounded.remainder(BigDecimal.ONE).movePointRight(9).longValue());
  }

  private static @Nullable Duration iso(String text) {
    try {
      Duration duration = Duration.parse(text);
      return ofSeconds(
          BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9)));
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  private static @Nullable Duration sum(String text) {
    BigDecimal seconds = BigDecimal.ZERO;
    Matcher part = PART.matcher(text);
    int end = 0;
    while (part.find()) {
      BigDecimal unit = secondsIn(part.group(2));
      if (unit == null) {
        return null;
      }
      seconds = seconds.add(unit.multiply(new BigDecimal(part.group(1))));
      end = part.end();
    }
    return end > 0 && end == text.length() ? ofSeconds(seconds) : null;
  }

  private static @Nullable BigDecimal secondsIn(String unit) {
    return switch (unit) {
      case "ms", "millisecond", "milliseconds" -> BigDecimal.valueOf(1, 3);
      case "s", "sec", "secs", "second", "seconds" -> BigDecimal.ONE;
      case "m", "min", "mins", "minute", "minutes" -> BigDecimal.valueOf(60);
      case "h", "hr", "hrs", "hour", "hours" -> BigDecimal.valueOf(3_600);
      case "d", "day", "days" -> BigDecimal.valueOf(86_400);
      case "w", "week", "weeks" -> BigDecimal.valueOf(604_800);
      default -> null;
    };
  }
}
