package io.autoair.dagspec.catalog;

import org.jspecify.annotations.Nullable;

/**
 * What became of a name from Airflow 2.
 *
 * @param replacement the name to write in its place, when nothing else has to change
 * @param advice what to do, as a clause that can end a message: {@code use 'schedule'}
 * @param stillWorks whether Airflow 3.1 still accepts it, at most with a warning
 */
public record Removal(@Nullable String replacement, String advice, boolean stillWorks) {}
