package io.autoair.main.saving;

import java.time.Instant;

/**
 * The Python file that Airflow should be running.
 *
 * @param changed when it, or a file that it reads, was last written
 */
public record SavedCode(String path, String text, Instant changed) {}
