package io.autoair.runtime.ai;

import io.autoair.operations.dispatch.Handlers;
import io.autoair.runtime.search.TopicSource;
import java.util.List;
import java.util.ServiceLoader;

/** The handlers of the operations that the AI service owns. */
public interface AiTier {
  /** The one on the class path. */
  static AiTier load() {
    return ServiceLoader.load(AiTier.class, AiTier.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("ai-service/core is not on the class path"));
  }

  /** Binds the handlers, and returns what they add to {@code search_knowledge}. */
  List<TopicSource> bind(AiHost host, Handlers handlers);

  /** Binds those of {@code OperationTable.docs()}, which need nothing of a host. */
  void bindDocs(Handlers handlers);
}
