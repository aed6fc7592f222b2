package io.autoair.runtime.search;

import io.autoair.operations.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Searches lists of topics, and keeps the indexes of the last few. */
public final class TopicSearch {
  private static final int KEPT = 4;
  private static final int LONGEST_QUERY = 2000;

  private final Deque<TopicIndex> recent = new ArrayDeque<>();

  /** The topics that match, best first. The query is plain words: it has no syntax. */
  public List<Topic> search(List<Topic> topics, String query) {
    if (query.isBlank() || query.length() > LONGEST_QUERY) {
      throw new Refusal(
          Refusal.Kind.BAD_INPUT,
          "query",
          query.isBlank() ? "it is empty" : "it is over " + LONGEST_QUERY + " characters",
          "give a few words, such as 'wait for a file'");
    }
    try {
      return indexOf(topics).search(query);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized TopicIndex indexOf(List<Topic> topics) throws IOException {
    for (TopicIndex index : recent) {
      if (index.holds(topics)) {
        return index;
      }
    }
    if (recent.size() == KEPT) {
      recent.removeLast();
    }
    recent.addFirst(new TopicIndex(List.copyOf(topics)));
    return recent.getFirst();
  }
}
