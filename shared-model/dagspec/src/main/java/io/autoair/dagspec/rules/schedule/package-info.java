/** Checks of when a DAG runs: cron expressions, timetables, dates and clock changes. */
package io.autoair.dagspec.rules.schedule;
