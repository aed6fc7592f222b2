package io.autoair.operations;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a call. A transport establishes it, and nothing in a request can widen it.
 *
 * @param subject the id that a token's issuer gave its user
 * @param name the user's name, or the subject when the token has none
 * @param isLocal whether this is the user who started the process, whose own files the DAGs are
 * @param mandate null except at an AI service that runs apart, and in its calls back
 */
public record Caller(
    String subject,
    String name,
    Set<Role> roles,
    Set<String> teams,
    Set<Permission> permissions,
    boolean isLocal,
    @Nullable Credentials airflow,
    @Nullable Mandate mandate) {
  public Caller {
    roles = Set.copyOf(roles);
    teams = Set.copyOf(teams);
    permissions = Set.copyOf(permissions);
  }

  /** A caller with no role, no team and nothing to show to Airflow. */
  public Caller(String subject, Set<Permission> permissions) {
    this(subject, subject, Set.of(), Set.of(), permissions);
  }

  /** A signed-in user, as another service describes them. */
  public Caller(
      String subject,
      String name,
      Set<Role> roles,
      Set<String> teams,
      Set<Permission> permissions) {
    this(subject, name, roles, teams, permissions, false, null, null);
  }

  /** A signed-in user, with the permissions of these roles. */
  public static Caller of(String subject, String name, Set<Role> roles, Set<String> teams) {
    return new Caller(subject, name, roles, teams, Role.permissions(roles));
  }

  /** The user who started this process. */
  public static Caller local() {
    return local(System.getProperty("user.name"));
  }

  /** The user who started this process, under a name of their choice. */
  public static Caller local(String name) {
    Set<Role> roles = Set.of(Role.ADMIN);
    return new Caller(name, name, roles, Set.of(), Role.permissions(roles), true, null, null);
  }

  /** The same caller, whose calls to Airflow carry {@code credentials}. */
  public Caller with(@Nullable Credentials credentials) {
    return new Caller(subject, name, roles, teams, permissions, isLocal, credentials, mandate);
  }

  /** The same caller, held to the main service's terms. */
  public Caller under(Mandate terms) {
    return new Caller(subject, name, roles, teams, permissions, isLocal, airflow, terms);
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
