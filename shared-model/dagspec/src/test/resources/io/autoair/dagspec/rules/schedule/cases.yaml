cases:
  # Cron
  - {schedule: "*/15 22-2 L,1 nov-FEB ?"}
  - {schedule: "@quarterly"}
  - {schedule: "@once"}
  - {schedule: "15 24 * * *", finds: error invalid-cron, says: "hour '24' is not valid; the field takes 0 to 23", fixed: "15 0 * * *"}
  - {schedule: "60 12,24 * * MONDAY-Friday", finds: error invalid-cron, fixed: "0 12,0 * * MON-FRI"}
  - {schedule: "0 6 * * 5L", finds: error invalid-cron, fixed: "0 6 * * L5"}
  - {schedule: "0 6 32 * *", finds: error invalid-cron, says: "day of month '32'"}
  - {schedule: "*/0 * * * *", finds: error invalid-cron, says: step of 0}
  - {schedule: "0 6 * *", finds: error invalid-cron, says: 4 fields}
  - {schedule: "0 0 6 * * ?", finds: error invalid-cron, says: sixth field}
  - {schedule: "@dayly", finds: error invalid-cron, fixed: "\"@daily\""}
  - {schedule: once, finds: error invalid-cron, fixed: "\"@once\""}
  - {schedule: None, finds: error invalid-cron, fixed: "\"schedule\":null"}
  - {schedule: "R R(1-5) * * *"}
  - {schedule: "0 0 30 2 *", finds: warning cron-never-matches}
  - {schedule: "0 0 29 2 *"}
  - {schedule: "0 */5 * * * *", finds: warning cron-every-second}
  - {schedule: "*/5 * * * * 30"}

  # Clock changes
  - {timezone: America/New_York, start_date: 2026-01-01, schedule: "15 2 * * *", finds: warning schedule-in-clock-change, says: "02:15 is missing on the night that the clocks go forward (Airflow runs at 03:15 instead); choose"}
  - {timezone: America/New_York, start_date: 2026-01-01, schedule: "0 1 * * *", finds: warning schedule-in-clock-change, says: "York, 01:00 occurs twice"}
  - {timezone: Europe/Paris, start_date: 2026-01-01, schedule: "0 2 * * SUN", finds: warning schedule-in-clock-change, says: "instead), and 02:00 occurs twice"}
  - {timezone: Europe/Paris, start_date: 2026-01-01, schedule: "0 3 * * *"}
  - {timezone: Europe/Paris, start_date: 2026-01-01, schedule: "0 2 * * MON-FRI"}
  - {timezone: Europe/Paris, start_date: 2026-01-01, schedule: "30 * * * *"}
  - {timezone: Asia/Tokyo, start_date: 2026-01-01, schedule: "30 2 * * *"}
  - {schedule: "30 2 * * *"}

  # Timetables
  - {schedule: {$new: CronTriggerTimetable, args: {cron: "30 2 * * *", timezone: Europe/Paris}}, finds: warning schedule-in-clock-change}
  - {schedule: {$new: CronTriggerTimetable, args: {cron: "30 2 * * *", timezone: utc}}, timezone: Europe/Paris}
  - {schedule: {$new: CronDataIntervalTimetable, args: {cron: "0 24 * * *", timezone: UTC}}, finds: error invalid-cron, fixed: "0 0 * * *"}
  - {schedule: {$new: CronTriggerTimetable, args: {cron: "@once", timezone: UTC}}, finds: error invalid-cron}
  - {schedule: {$new: CronTriggerTimetable, args: {cron: "@daily", timezone: Europe/Pariss}}, finds: error invalid-timezone, fixed: "Europe/Paris\""}
  - schedule: {$new: CronTriggerTimetable, args: {cron: "@daily", timezone: europe/paris}}
    finds: error invalid-timetable
    fixed: Europe/Paris
    unlike_airflow: a file system that ignores letter case finds the zone
  - {schedule: {$new: MultipleCronTriggerTimetable, args: {crons: [], timezone: UTC}}, finds: error invalid-timetable}
  - schedule: {$new: MultipleCronTriggerTimetable, args: {crons: ["@daily", "0 24 * * 1"], timezone: UTC}}
    finds: error invalid-cron
    says: /crons/1
    fixed: 0 0 * * 1
    unlike_airflow: the DAG loads, and the scheduler then fails on it
  - schedule:
      $new: AssetOrTimeSchedule
      args:
        assets: [{$asset: "s3://a/b"}]
        timetable:
          $new: AssetOrTimeSchedule
          args: {assets: [{$asset: "s3://a/c"}], timetable: {$new: OnceTimetable}}
    finds: error invalid-timetable
  - {schedule: 30m}
  - {schedule: 0s, finds: error schedule-not-positive}
  - {schedule: {$new: DeltaDataIntervalTimetable, args: {delta: 0}}, finds: error schedule-not-positive}
  - {schedule: {$new: DeltaTriggerTimetable, args: {delta: 1h, interval: -60}}, finds: warning schedule-not-positive}

  # Limits and dates
  - {schedule: "@continuous", start_date: 2026-01-01, finds: error continuous-needs-one-run, fixed: "\"max_active_runs\":1"}
  - {schedule: {$new: ContinuousTimetable}, start_date: 2026-01-01, max_active_runs: 2, finds: error continuous-needs-one-run, fixed: "\"max_active_runs\":1"}
  - {schedule: "@continuous", max_active_runs: 1, finds: warning missing-start-date}
  - {schedule: "@daily", catchup: true, finds: error missing-start-date}
  - {schedule: "@once", catchup: true, finds: error missing-start-date}
  - {schedule: [{$asset: "s3://a/b"}], catchup: true, finds: error missing-start-date}
  - {schedule: "@daily", catchup: true, nodes: [{id: a, operator: EmptyOperator, args: {start_date: 2026-01-01}}], finds: error missing-start-date}
  - {schedule: "@daily", catchup: true, default_args: {start_date: 2026-01-01}}
  - {catchup: true}
  - {schedule: "@daily", start_date: 2026-02-01, end_date: 2026-01-01, finds: warning end-before-start}
  - {schedule: "@daily", start_date: 2026-02-01, default_args: {end_date: 2026-01-01}, finds: warning end-before-start, says: /default_args/end_date}
  - {schedule: "@daily", start_date: 2026-02-01, end_date: 2026-02-01}
