package io.autoair.operations.airflow;

import org.jspecify.annotations.Nullable;

/** A DAG run, without its conf. */
public record Run(
    String runId,
    String state,
    String runType,
    @Nullable String logicalDate,
    @Nullable String startDate,
    @Nullable Double durationSeconds) {}
