package io.autoair.main.iam;

import io.autoair.operations.Caller;
import io.autoair.operations.Role;
import io.autoair.runtime.configuration.Access;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives a verified user their roles and teams. */
final class Directory {
  /** Deploying is running code on Airflow's workers, so only its admin may. */
  private static final Map<String, Set<Role>> AIRFLOW_ROLES =
      Map.of(
          "viewer", Set.of(Role.VIEWER),
          "user", Set.of(Role.AUTHOR, Role.OPERATOR),
          "op", Set.of(Role.AUTHOR, Role.OPERATOR, Role.REVIEWER),
          "admin", Set.of(Role.ADMIN));

  private final Map<String, Set<Role>> byAirflowRole = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Set<Role>> byUser;
  private final Set<Role> otherwise;
  private final Map<String, List<String>> members;

  Directory(Access access) {
    byAirflowRole.putAll(AIRFLOW_ROLES);
    byAirflowRole.putAll(access.roleMap());
    byUser = access.users();
    otherwise = access.defaultRoles();
    members = access.teams();
  }

  Caller callerOf(Claims claims) {
    List<Set<Role>> grants =
        Stream.of(
                byAirflowRole.get(claims.role()),
                byUser.get(claims.subject()),
                byUser.get(claims.name()))
            .filter(Objects::nonNull)
            .toList();
    Set<Role> roles =
        grants.isEmpty()
            ? otherwise
            : grants.stream().flatMap(Set::stream).collect(Collectors.toSet());
    Set<String> teams =
        members.entrySet().stream()
            .filter(
                team ->
                    team.getValue().contains(claims.subject())
                        || team.getValue().contains(claims.name()))
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    return Caller.of(claims.subject(), claims.name(), roles, teams);
  }
}
