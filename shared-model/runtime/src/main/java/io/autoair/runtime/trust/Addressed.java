package io.autoair.runtime.trust;

/**
 * What a request asks for.
 *
 * @param target the path without dot segments, and the query
 */
public record Addressed(String method, String target) {}
