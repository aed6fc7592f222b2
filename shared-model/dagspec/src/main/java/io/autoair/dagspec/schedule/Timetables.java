package io.autoair.dagspec.schedule;

import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import io.autoair.dagspec.schedule.Timetable.Triggers;
import io.autoair.dagspec.schedule.Timetable.Untimed;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the timetable that Airflow, with its default settings, makes of a {@code schedule}. */
public final class Timetables {
  static final Timetable MANUAL = new Untimed("only when triggered");

  private static final Timetable UNKNOWN =
      new Untimed("at times that are known only once Airflow loads the DAG");
  private static final int MOST_ASSETS_NAMED = 10;

  private Timetables() {}

  /** The short name of one of Airflow's own timetables; empty for any other value. */
  public static String className(Value schedule) {
    return schedule instanceof Value.Instance instance
            && instance.classPath().startsWith("airflow.timetables.")
        ? instance.classPath().substring(instance.classPath().lastIndexOf('.') + 1)
        : "";
  }

  /** Whether assets are all that starts the DAG, apart from people. */
  public static boolean isAssetsOnly(Value schedule) {
    return schedule instanceof Value.Asset
        || schedule instanceof Value.AssetCondition
        || (schedule instanceof Value.Items list && !list.items().isEmpty())
        || (schedule instanceof Value.Instance instance
            && instance.type() != null
            && instance.type().isA("BaseAsset"));
  }

  static Timetable of(Value schedule, ZoneId zone) {
    if (schedule instanceof Value.None) {
      return MANUAL;
    }
    if (schedule instanceof Value.Items list && list.items().isEmpty()) {
      return new Untimed("only when triggered, as its list of assets is empty");
    }
    if (isAssetsOnly(schedule)) {
      return new Untimed(onAssets(schedule));
    }
    if (schedule instanceof Value.Instance instance) {
      return instance(instance);
    }
    if (schedule.equals(new Value.Text("@once"))) {
      return new Timetable.Once();
    }
    if (schedule.equals(new Value.Text("@continuous"))) {
      return new Timetable.Continuous();
    }
    Cadence cadence = cadence(schedule, zone);
    return cadence == null ? UNKNOWN : new Triggers(List.of(cadence), Duration.ZERO, null);
  }

  /** What assets add to a schedule that also keeps times; else nothing. */
  static String alsoOnAssets(Value schedule) {
    return schedule instanceof Value.Instance both && className(both).equals("AssetOrTimeSchedule")
        ? "; and " + onAssets(argument(both, "assets"))
        : "";
  }

  private static Timetable instance(Value.Instance timetable) {
    ZoneId zone = zone(timetable);
    return switch (className(timetable)) {
      case "NullTimetable" -> MANUAL;
      case "OnceTimetable" -> new Timetable.Once();
      case "ContinuousTimetable" -> new Timetable.Continuous();
      case "AssetOrTimeSchedule" ->
          argument(timetable, "timetable") instanceof Value.Instance times
              ? instance(times)
              : UNKNOWN;
      case "EventsTimetable" -> events(timetable);
      case "CronDataIntervalTimetable" -> periods(cadence(argument(timetable, "cron"), zone));
      case "DeltaDataIntervalTimetable" -> periods(cadence(argument(timetable, "delta"), zone));
      case "CronTriggerTimetable" -> triggers(timetable, argument(timetable, "cron"));
      case "DeltaTriggerTimetable" -> triggers(timetable, argument(timetable, "delta"));
      case "MultipleCronTriggerTimetable" -> triggers(timetable, argument(timetable, "crons"));
      default -> UNKNOWN;
    };
  }

  /** A timetable's own zone, if it has one that is known. */
  public static @Nullable ZoneId zone(Value.Instance timetable) {
    try {
      return argument(timetable, "timezone") instanceof Value.Text name
          ? ZoneId.of(name.value().equalsIgnoreCase("utc") ? "UTC" : name.value())
          : null;
    } catch (DateTimeException unknown) {
      return null;
    }
  }

  private static Timetable periods(@Nullable Cadence cadence) {
    return cadence == null ? UNKNOWN : new Timetable.Periods(cadence);
  }

  private static Timetable triggers(Value.Instance timetable, Value beats) {
    List<Cadence> cadences = new ArrayList<>();
    for (Value beat : members(beats)) {
      Cadence cadence = cadence(beat, zone(timetable));
      if (cadence == null) {
        return UNKNOWN;
      }
      cadences.add(cadence);
    }
    Value covers = argument(timetable, "interval");
    Value immediately = argument(timetable, "run_immediately");
    if (cadences.isEmpty() || covers.isUnknown() || immediately.isUnknown()) {
      return UNKNOWN;
    }
    Duration grace = immediately instanceof Value.Span span ? span.value() : null;
    return new Triggers(
        cadences,
        covers instanceof Value.Span span ? span.value() : Duration.ZERO,
        immediately.equals(new Value.Bool(true)) ? ChronoUnit.FOREVER.getDuration() : grace);
  }

  private static Timetable events(Value.Instance timetable) {
    List<Instant> dates = new ArrayList<>();
    for (Value date : members(argument(timetable, "event_dates"))) {
      if (!(date instanceof Value.Moment moment)) {
        return UNKNOWN;
      }
      dates.add(moment.value().toInstant());
    }
    if (!argument(timetable, "presorted").equals(new Value.Bool(true))) {
      dates.sort(null);
    }
    return new Timetable.Events(dates);
  }

  private static @Nullable Cadence cadence(Value beat, @Nullable ZoneId zone) {
    if (beat instanceof Value.Span span && span.value().compareTo(Duration.ZERO) > 0) {
      return new Cadence.Every(span.value());
    }
    if (zone == null || !(beat instanceof Value.Text text)) {
      return null;
    }
    try {
      Cron cron = Cron.parse(text.value());
      return cron.isRandom() ? null : new Cadence.OnClock(cron, zone);
    } catch (InvalidCronException reportedByValidation) {
      return null;
    }
  }

  private static String onAssets(Value assets) {
    return "on an update of " + condition(assets, false);
  }

  private static String condition(Value assets, boolean nested) {
    if (assets instanceof Value.Asset asset) {
      return asset.uri();
    }
    if (assets instanceof Value.Instance asset) {
      return argument(asset, "name") instanceof Value.Text name ? name.value() : "an asset";
    }
    if (!(assets instanceof Value.Items || assets instanceof Value.AssetCondition)) {
      return "assets that code names";
    }
    List<Value> members = members(assets);
    String joint = assets instanceof Value.AssetCondition any && !any.all() ? " or " : " and ";
    int more = members.size() - MOST_ASSETS_NAMED;
    String named =
        members.stream()
                .limit(MOST_ASSETS_NAMED)
                .map(member -> condition(member, true))
                .collect(Collectors.joining(joint))
            + (more > 0 ? joint + more + " more" : "");
    return nested && members.size() > 1 ? "(" + named + ")" : named;
  }

  private static List<Value> members(Value value) {
    if (value instanceof Value.AssetCondition condition) {
      return condition.members();
    }
    return value instanceof Value.Items list ? list.items() : List.of(value);
  }

  private static Value argument(Value.Instance instance, String name) {
    Argument argument = instance.arguments().get(name);
    return argument == null ? new Value.None() : argument.value();
  }
}
