package io.autoair.operations.dispatch;

import static io.autoair.operations.Refusal.Kind.FORBIDDEN;
import static io.autoair.operations.Refusal.Kind.INTERNAL;
import static io.autoair.operations.Refusal.Kind.NOT_FOUND;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.operations.Caller;
import io.autoair.operations.Feature;
import io.autoair.operations.Operation;
import io.autoair.operations.OperationTable;
import io.autoair.operations.Permission;
import io.autoair.operations.Refusal;
import io.autoair.operations.Resource;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * The only gate: flags, permissions, writes and input are checked here, in that order, before a
 * handler runs. Whatever goes wrong leaves as a {@link Refusal}.
 */
public final class Dispatcher {
  private final Map<String, Operation<?, ?>> operations = new LinkedHashMap<>();
  private final List<Resource> resources;
  private final Handlers handlers;
  private final Policy policy;

  /** Fails when a declaration has no handler. */
  public Dispatcher(OperationTable table, Handlers handlers, Policy policy) {
    this.resources = table.resources();
    this.handlers = handlers;
    this.policy = policy;
    for (Operation<?, ?> operation : table.operations()) {
      handlers.of(operation.name());
      operations.put(operation.name(), operation);
    }
    for (Resource resource : resources) {
      handlers.of(resource.uri());
    }
  }

  /** The operations to show to this caller. Hiding the others is a courtesy, never the check. */
  public List<Operation<?, ?>> operations(Caller caller) {
    return operations.values().stream()
        .filter(operation -> policy.features().containsAll(operation.features()))
        .filter(operation -> caller.permissions().containsAll(operation.permissions()))
        .toList();
  }

  public List<Resource> resources(Caller caller) {
    return resources.stream()
        .filter(resource -> caller.permissions().contains(resource.permission()))
        .toList();
  }

  /** Runs the operation of this name, and returns its output record. */
  public Object call(Caller caller, String name, JsonNode arguments) {
    return masked(
        name,
        () -> {
          Operation<?, ?> operation = admit(caller, name);
          return handlers.of(name).apply(caller, Arguments.read(operation.input(), arguments));
        });
  }

  @SuppressWarnings("unchecked") // Handlers.bind ties the handler's result to O.
  public <I extends Record, O> O call(Caller caller, Operation<I, O> operation, I input) {
    String name = operation.name();
    return (O) masked(name, () -> handlers.of(admit(caller, name).name()).apply(caller, input));
  }

  /** Reads the resource at this address. */
  public Object read(Caller caller, String address) {
    for (Resource resource : resources) {
      Optional<String> variable = resource.match(address);
      if (variable.isPresent()) {
        caller.require(resource.permission(), resource.uri());
        return masked(
            resource.uri(), () -> handlers.of(resource.uri()).apply(caller, variable.get()));
      }
    }
    List<String> known = resources(caller).stream().map(Resource::uri).toList();
    throw new Refusal(
        NOT_FOUND, "no resource is at " + Choices.quote(address), Choices.advice(address, known));
  }

  private Operation<?, ?> admit(Caller caller, String name) {
    Operation<?, ?> operation = operations.get(name);
    if (operation == null) {
      caller.require(Permission.ADMIN_CONFIG, Choices.shortened(name));
      List<String> known = operations(caller).stream().map(Operation::name).toList();
      throw new Refusal(
          NOT_FOUND, "no tool is named " + Choices.quote(name), Choices.advice(name, known));
    }
    for (Feature feature : operation.features()) {
      if (!policy.features().contains(feature)) {
        throw new Refusal(FORBIDDEN, name + " is turned off", "set " + feature.key() + " to true");
      }
    }
    for (Permission permission : operation.permissions()) {
      caller.require(permission, name);
    }
    if (operation.writes() && !policy.allowWrites()) {
      throw new Refusal(
          FORBIDDEN,
          name + " writes, and this server is read-only",
          "set ai.mcp.allow_writes to true");
    }
    return operation;
  }

  private static Object masked(String name, Supplier<Object> work) {
    try {
      return work.get();
    } catch (Refusal refusal) {
      throw refusal;
    } catch (RuntimeException | Error fault) {
      // Errors too: one call that exhausts the heap must still get an answer.
      String id = UUID.randomUUID().toString();
      System.getLogger(Dispatcher.class.getName())
          .log(Level.ERROR, name + " failed with error id " + id, fault);
      throw new Refusal(
          INTERNAL, name + " failed unexpectedly", "look for error id " + id + " in AutoAir's log");
    }
  }
}
