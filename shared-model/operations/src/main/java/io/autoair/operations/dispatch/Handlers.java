package io.autoair.operations.dispatch;

import io.autoair.operations.Caller;
import io.autoair.operations.Operation;
import io.autoair.operations.Resource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** The code behind each declaration. Handlers run on worker threads, several at once. */
public final class Handlers {
  private final Map<String, BiFunction<Caller, Object, Object>> byName = new HashMap<>();

  public <I, O> Handlers bind(Operation<I, O> operation, BiFunction<Caller, I, O> handler) {
    return add(
        operation.name(), (caller, input) -> handler.apply(caller, operation.input().cast(input)));
  }

  /** The handler gets the address's variable, or "". Its result is written as JSON. */
  public Handlers bind(Resource resource, BiFunction<Caller, String, Object> handler) {
    return add(resource.uri(), (caller, variable) -> handler.apply(caller, (String) variable));
  }

  BiFunction<Caller, Object, Object> of(String name) {
    BiFunction<Caller, Object, Object> handler = byName.get(name);
    if (handler == null) {
      throw new IllegalStateException(name + " is declared but has no handler");
    }
    return handler;
  }

  private Handlers add(String name, BiFunction<Caller, Object, Object> handler) {
    if (byName.putIfAbsent(name, handler) != null) {
      throw new IllegalStateException(name + " has two handlers");
    }
    return this;
  }
}
