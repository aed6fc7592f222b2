package io.autoair.operations.airflow;

import io.autoair.operations.Doc;
import io.autoair.operations.Paged;
import org.jspecify.annotations.Nullable;

/** The input of a tool that lists things by name. */
public record NameQuery(
    @Doc("Part of a name") @Nullable String query,
    @Nullable Integer offset,
    @Nullable Integer limit)
    implements Paged {}
