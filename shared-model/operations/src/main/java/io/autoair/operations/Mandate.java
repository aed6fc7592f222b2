package io.autoair.operations;

import io.autoair.operations.dispatch.Policy;
import org.jspecify.annotations.Nullable;

/**
 * The terms on which the main service lets a caller use the AI service. They travel with the
 * caller, so they also bind what a handler calls in turn.
 *
 * @param delegation for calls back to the main service; null for a caller who brought a token
 */
public record Mandate(Policy policy, int callsPerMinute, @Nullable Credentials delegation) {}
