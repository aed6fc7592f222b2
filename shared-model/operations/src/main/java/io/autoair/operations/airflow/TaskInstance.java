package io.autoair.operations.airflow;

import io.autoair.operations.Doc;
import org.jspecify.annotations.Nullable;

/** A task in one run. */
public record TaskInstance(
    String taskId,
    @Doc("Absent unless the task is mapped") @Nullable Integer mapIndex,
    String state,
    int tryNumber) {}
