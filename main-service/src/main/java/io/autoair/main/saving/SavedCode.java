package io.autoair.main.saving;

import java.time.Instant;
import java.util.Optional;

/**
 * The Python file that Airflow should be running.
 *
 * @param changed when it, or a file that it reads, was last written
 * @param drift what happened to its DAG outside AutoAir
 */
public record SavedCode(String path, String text, Instant changed, Optional<String> drift) {}
