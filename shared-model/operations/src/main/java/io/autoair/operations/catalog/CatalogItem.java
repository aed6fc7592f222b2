package io.autoair.operations.catalog;

import io.autoair.operations.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One class or decorator in a list. */
public record CatalogItem(
    @Doc("What a spec and get_operator_schema call it") String name,
    String path,
    String kind,
    String provider,
    @Nullable String summary,
    @Doc("The arguments that it needs") List<String> required) {}
