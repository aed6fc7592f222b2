package io.autoair.operations.llm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.operations.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a model wrote, and how far it was checked. */
public record Written(
    @Doc("Whether static validation found no error; see not_checked") boolean valid,
    @Doc("The spec's handle, kept for a day") @Nullable String draft,
    @Doc("From write_code") @Nullable String code,
    @Doc("The spec, while it is small") @Nullable ObjectNode spec,
    List<Finding> findings,
    List<String> notChecked,
    @Doc("Answers asked of the model") int attempts,
    @Doc("Findings repaired by their own fix") int fixesApplied,
    @Doc("As the vendor counted them") long inputTokens,
    long outputTokens,
    @Nullable String note) {}
