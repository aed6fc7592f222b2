/**
 * When Airflow runs a DAG: its cron dialect and its timetables. The dialect is croniter's, which
 * Java's cron libraries do not speak: they part from it on wrapping ranges, on steps and on {@code
 * L} in a list. Tests hold this package to real Airflow.
 */
package io.autoair.dagspec.schedule;
