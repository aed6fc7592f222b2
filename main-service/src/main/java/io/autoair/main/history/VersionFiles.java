package io.autoair.main.history;

import java.util.SortedMap;

/** A version's texts by path. Its Python file and its spec file are named after {@code stem}. */
public record VersionFiles(String stem, SortedMap<String, String> texts) {}
