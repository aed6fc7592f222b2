package io.autoair.ai.writing;

import io.autoair.runtime.authoring.SourcedSpec;
import org.jspecify.annotations.Nullable;

/**
 * What a caller wants written.
 *
 * @param request blank when {@code start} only needs repair
 * @param oldCode blank unless there is code to revise
 * @param piece null for a whole DAG
 */
record Job(String request, @Nullable SourcedSpec start, String oldCode, @Nullable Piece piece) {}
