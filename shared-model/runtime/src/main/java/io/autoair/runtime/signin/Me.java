package io.autoair.runtime.signin;

import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.operations.Role;
import io.autoair.operations.dispatch.Choices;
import java.util.List;
import java.util.Set;

/** The answer to {@code GET /api/me}. */
public record Me(
    String subject, String name, List<String> roles, List<String> teams, List<String> permissions) {
  public static Me of(Caller caller) {
    return new Me(
        caller.subject(),
        caller.name(),
        sorted(caller.roles()),
        sorted(caller.teams()),
        sorted(caller.permissions()));
  }

  public Caller toCaller() {
    return new Caller(
        subject,
        name,
        Choices.among(roles, Role.values()),
        Set.copyOf(teams),
        Choices.among(permissions, Permission.values()));
  }

  private static List<String> sorted(Set<?> values) {
    return values.stream().map(Object::toString).sorted().toList();
  }
}
