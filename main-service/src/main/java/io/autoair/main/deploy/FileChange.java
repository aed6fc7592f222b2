package io.autoair.main.deploy;

import org.jspecify.annotations.Nullable;

/**
 * One file's part in a write.
 *
 * @param before null when the file is new
 * @param after null to remove the file
 */
public record FileChange(String path, @Nullable Content before, @Nullable Content after) {}
