package io.autoair.runtime.http;

import io.autoair.operations.Caller;
import java.util.List;
import java.util.Set;

/** The answer to {@code GET /api/me}. */
record Me(
    String subject, String name, List<String> roles, List<String> teams, List<String> permissions) {
  static Me of(Caller caller) {
    return new Me(
        caller.subject(),
        caller.name(),
        sorted(caller.roles()),
        sorted(caller.teams()),
        sorted(caller.permissions()));
  }

  private static List<String> sorted(Set<?> values) {
    return values.stream().map(Object::toString).sorted().toList();
  }
}
