package io.autoair.operations;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who makes a call. A transport establishes it, and nothing in a request can widen it. */
public record Caller(String subject, Set<Permission> permissions, @Nullable Credentials airflow) {
  public Caller {
    permissions = Set.copyOf(permissions);
  }

  /** A caller with nothing to show to Airflow. */
  public Caller(String subject, Set<Permission> permissions) {
    this(subject, permissions, null);
  }

  /** The same caller, whose calls to Airflow carry {@code credentials}. */
  public Caller with(@Nullable Credentials credentials) {
    return new Caller(subject, permissions, credentials);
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
