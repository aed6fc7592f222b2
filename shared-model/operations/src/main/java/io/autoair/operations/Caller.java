package io.autoair.operations;

import java.util.EnumSet;
import java.util.Set;

/** Who makes a call. A transport establishes it, and nothing in a request can widen it. */
public record Caller(String subject, Set<Permission> permissions) {
  public Caller {
    permissions = Set.copyOf(permissions);
  }

  /** The user who started this process, or holds its local token. */
  public static Caller local() {
    return new Caller(System.getProperty("user.name"), EnumSet.allOf(Permission.class));
  }

  /** For a permission that only some calls need; the Dispatcher checks the declared ones. */
  public void require(Permission permission, String action) {
    if (!permissions.contains(permission)) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN,
          "missing AutoAir permission '" + permission + "' for " + action,
          "ask an administrator to grant it to '" + subject + "'");
    }
  }
}
