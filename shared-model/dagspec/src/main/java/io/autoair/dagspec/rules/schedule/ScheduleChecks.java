package io.autoair.dagspec.rules.schedule;

import io.autoair.dagspec.model.Check;
import java.util.List;

/** Every check of this package. */
public final class ScheduleChecks {
  private ScheduleChecks() {}

  public static List<Check> all() {
    return List.of(new TimetableArguments(), new RunLimits(), new DateOrder());
  }
}
