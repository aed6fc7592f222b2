package io.autoair.runtime.search;

import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import java.util.List;

/** Adds a feature's own things, such as saved DAGs, to {@code search_knowledge}. */
public interface TopicSource {
  /** A caller without it gets no topics from here. */
  Permission permission();

  /** What this caller may see now, in a stable order. Called on every search. */
  List<Topic> topics(Caller caller);
}
