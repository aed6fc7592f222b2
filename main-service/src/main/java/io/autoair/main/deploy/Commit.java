package io.autoair.main.deploy;

/**
 * Who makes a write and why, for a target that keeps a log. Both are users' text.
 *
 * @param title what the write does, such as {@code Save orders}
 * @param message the caller's own words, or empty
 */
public record Commit(String author, String title, String message) {}
