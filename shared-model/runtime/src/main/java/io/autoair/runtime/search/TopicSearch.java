package io.autoair.runtime.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Searches lists of topics, and keeps the indexes of the last few. */
public final class TopicSearch {
  private static final int KEPT = 4;

  private final Deque<TopicIndex> recent = new ArrayDeque<>();

  /** The topics that match, best first. */
  public List<Topic> search(List<Topic> topics, String query) {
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
