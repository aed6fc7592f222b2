package io.autoair.operations.dispatch;

import io.autoair.operations.Caller;
import io.autoair.operations.Operation;
import io.autoair.operations.Owner;
import io.autoair.operations.Resource;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The code behind each declaration. Handlers run on worker threads, several at once. */
public final class Handlers {
  private final Map<String, BiFunction<Caller, Object, Object>> byName = new HashMap<>();
  private final Map<Owner, Remote> remotes = new EnumMap<>(Owner.class);
  private BiFunction<Caller, Supplier<Object>, Object> around = (caller, handler) -> handler.get();

  /** Sends all that {@code owner} owns to another service, even what has a handler here. */
  public Handlers forward(Owner owner, Remote remote) {
    remotes.put(owner, remote);
    return this;
  }

  /** Has {@code wrapper} run each handler. */
  public Handlers around(BiFunction<Caller, Supplier<Object>, Object> wrapper) {
    around = wrapper;
    return this;
  }

  public <I, O> Handlers bind(Operation<I, O> operation, BiFunction<Caller, I, O> handler) {
    return add(
        operation.name(), (caller, input) -> handler.apply(caller, operation.input().cast(input)));
  }

  /** The handler gets the address's variable, or "". Its result is written as JSON. */
  public Handlers bind(Resource resource, BiFunction<Caller, String, Object> handler) {
    return add(resource.uri(), (caller, variable) -> handler.apply(caller, (String) variable));
  }

  /** Null when this process is the owner. */
  @Nullable Remote remote(Owner owner) {
    return remotes.get(owner);
  }

  void require(String name, Owner owner) {
    if (!remotes.containsKey(owner)) {
      of(name);
    }
  }

  Object run(String name, Caller caller, Object input) {
    return around.apply(caller, () -> of(name).apply(caller, input));
  }

  private BiFunction<Caller, Object, Object> of(String name) {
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
