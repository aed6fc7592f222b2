package io.autoair.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.CallContext;
import io.autoair.operations.Caller;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The requests under way in this process, for {@code notifications/cancelled} to find. */
final class RunningCalls {
  private record Key(String subject, JsonNode id) {}

  private final Map<CallContext, Key> running = new ConcurrentHashMap<>();

  void add(CallContext call, Caller caller, JsonNode id) {
    running.put(call, new Key(caller.subject(), id));
  }

  void remove(CallContext call) {
    running.remove(call);
  }

  /** With no session, two clients of one user may use the same id. Then neither is guessed at. */
  void cancel(Caller caller, JsonNode id) {
    Key key = new Key(caller.subject(), id);
    List<CallContext> meant =
        running.entrySet().stream()
            .filter(call -> call.getValue().equals(key))
            .map(Map.Entry::getKey)
            .toList();
    if (meant.size() == 1) {
      meant.get(0).cancel();
    }
  }
}
