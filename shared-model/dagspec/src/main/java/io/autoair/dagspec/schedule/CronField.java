package io.autoair.dagspec.schedule;

import java.util.List;

/** The fields of a cron expression, in Airflow's order: seconds come sixth, not first. */
enum CronField {
  MINUTE(0, "minute", 0, 59, ""),
  HOUR(1, "hour", 0, 23, ""),
  DAY(2, "day of month", 1, 31, ""),
  MONTH(3, "month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
  WEEKDAY(4, "day of week", 0, 6, "sun mon tue wed thu fri sat"),
  SECOND(5, "second", 0, 59, ""),
  YEAR(6, "year", 1970, 2099, "");

  final int position;
  final String label;
  final int min;
  final int max;
  private final String names;

  CronField(int position, String label, int min, int max, String names) {
    this.position = position;
    this.label = label;
    this.min = min;
    this.max = max;
    this.names = names;
  }

  List<String> names() {
    return names.isEmpty() ? List.of() : List.of(names.split(" "));
  }

  int size() {
    return max - min + 1;
  }

  /** What the field takes, for a message. */
  String accepted() {
    return min
        + " to "
        + max
        + switch (this) {
          case DAY -> ", L (the last) or 15W (the nearest weekday)";
          case MONTH -> " or JAN to DEC";
          case WEEKDAY -> " from Sunday, SUN to SAT, MON#2 (the second) or L5 (the last Friday)";
          default -> "";
        };
  }
}
