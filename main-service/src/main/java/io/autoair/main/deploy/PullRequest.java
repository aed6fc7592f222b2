package io.autoair.main.deploy;

import java.util.List;

/**
 * What a reviewer reads, beside the {@link Commit}'s title, author and message. Every part is plain
 * text, never Markdown: the forge's client lays it out and keeps it from acting as a command.
 *
 * @param mermaid the graph's source, with no fence; empty for none
 * @param changes what changed in words, one an item
 */
public record PullRequest(String mermaid, List<String> changes, List<String> findings) {
  public static final PullRequest PLAIN = new PullRequest("", List.of(), List.of());
}
