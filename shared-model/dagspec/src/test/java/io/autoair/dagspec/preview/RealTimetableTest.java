package io.autoair.dagspec.preview;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.AirflowScript;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.dagspec.model.Dag;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the listed runs to those that Airflow makes of the generated file, near clock changes. */
class RealTimetableTest {
  private static final int RUNS = 8;

  private final Random random = new Random(1);

  record Case(String code, String now, int count) {}

  @Test
  void nextRunsAreAirflows(@TempDir Path home) throws IOException {
    List<Case> cases = new ArrayList<>();
    List<List<String>> ours = new ArrayList<>();
    while (cases.size() < Integer.getInteger("cases", 500)) {
      String zone =
          any(
              "UTC",
              "Europe/Berlin",
              "America/New_York",
              "Australia/Lord_Howe",
              "America/Santiago");
      Instant now = nearClockChange(zone);
      Dag dag = PreviewTest.dag(spec(zone, LocalDateTime.ofInstant(now, ZoneOffset.UTC)));
      cases.add(new Case(CodeGenerator.generate(dag), now.toString(), RUNS));
      ours.add(
          Preview.of(dag, now, RUNS).nextRuns().stream().map(RealTimetableTest::seconds).toList());
    }
    JsonNode real = AirflowScript.answer(getClass(), "next_runs.py", home, cases);

    List<String> disagreements = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      if (!real.get(i).valueStream().map(JsonNode::asText).toList().equals(ours.get(i))) {
        disagreements.add(
            cases.get(i) + "\n  Airflow: " + real.get(i) + "\n  ours: " + ours.get(i));
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(ours).filteredOn(runs -> runs.size() == RUNS).hasSizeGreaterThan(cases.size() / 3);
  }

  private static String seconds(Preview.Run run) {
    return Stream.of(
            run.runAfter(), run.logicalDate(), run.dataIntervalStart(), run.dataIntervalEnd())
        .map(time -> String.valueOf(OffsetDateTime.parse(time).toEpochSecond()))
        .collect(Collectors.joining(" "));
  }

  /** In a year that is past, so that Java and Python agree on the zones' rules. */
  private Instant nearClockChange(String zone) {
    Instant from = Instant.parse(any("2024-01-01T00:00:00Z", "2024-07-01T00:00:00Z"));
    ZoneOffsetTransition change = ZoneId.of(zone).getRules().nextTransition(from);
    int quarters = random.nextBoolean() ? 12 - random.nextInt(24) : -random.nextInt(400);
    return (change == null ? from : change.getInstant())
        .plusSeconds(900L * quarters + (random.nextBoolean() ? 0 : random.nextInt(900)));
  }

  private String spec(String zone, LocalDateTime now) {
    String start = "start_date: '" + near(now, -100, 20) + "'";
    String end = "end_date: '" + near(now, -10, 150) + "'";
    String dagStart = any(start, start, "default_args: {" + start + "}", "");
    return String.join(
        "\n",
        "timezone: " + zone,
        "schedule: " + schedule(zone, now),
        dagStart,
        any("", "", "", end),
        dagStart.isEmpty() ? "" : "catchup: " + random.nextBoolean(),
        "nodes: [{id: a, operator: EmptyOperator, args: {%s}}]"
            .formatted(any("", "", "", "start_date: '" + near(now, -100, 20) + "'", end)));
  }

  private String schedule(String zone, LocalDateTime now) {
    String delta = any("45m", "1h", "7h", "1d");
    String own = "timezone: " + any(zone, zone, "Asia/Kolkata");
    String covers = any("", ", interval: 2h");
    String immediately = any("", ", run_immediately: true", ", run_immediately: 3h");
    String trigger = instance("CronTrigger", "cron: " + cron() + ", " + own + covers + immediately);
    return any(
        cron(),
        cron(),
        cron(),
        delta,
        "'@once'",
        trigger,
        instance("CronDataInterval", "cron: " + cron() + ", " + own),
        instance("CronDataInterval", "cron: " + cron() + ", " + own),
        instance("DeltaDataInterval", "delta: " + delta),
        instance("DeltaTrigger", "delta: " + delta + covers),
        instance("MultipleCronTrigger", "crons: [" + cron() + ", " + cron() + "], " + own + covers),
        instance(
            "Events", "event_dates: ['" + near(now, -50, 50) + "', '" + near(now, -50, 50) + "']"),
        "{$new: AssetOrTimeSchedule, args: {assets: [{$asset: 's3://a/b'}], timetable: "
            + trigger
            + "}}");
  }

  private static String instance(String name, String arguments) {
    return "{$new: " + name + "Timetable, args: {" + arguments + "}}";
  }

  private String cron() {
    return "'"
        + any(
            "@daily",
            "@hourly",
            "@monthly",
            "30 2 * * *",
            "15 1 * * *",
            "*/20 * * * *",
            "0 */2 * * *",
            "0,30 1-3 * * *",
            "30 23 * * SAT",
            "0 6 L * MON",
            "45 0-23 * * SUN")
        + "'";
  }

  private LocalDateTime near(LocalDateTime now, int fromHours, int toHours) {
    return now.withMinute(0)
        .withSecond(0)
        .plusHours(fromHours + random.nextInt(toHours - fromHours));
  }

  private String any(String... options) {
    return options[random.nextInt(options.length)];
  }
}
