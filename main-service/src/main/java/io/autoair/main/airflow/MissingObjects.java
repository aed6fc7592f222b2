package io.autoair.main.airflow;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.references.AirflowObject;
import io.autoair.dagspec.references.AirflowObjects;
import io.autoair.operations.CallContext;
import io.autoair.operations.Caller;
import io.autoair.operations.Permission;
import io.autoair.runtime.airflow.Airflow;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.airflow.Pending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Warns of what a DAG names and Airflow lacks. A save never depends on Airflow's answer. */
public final class MissingObjects implements BiFunction<Caller, Dag, List<Finding>> {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Airflow airflow;

  public MissingObjects(Airflow airflow) {
    this.airflow = airflow;
  }

  @Override
  public List<Finding> apply(Caller caller, Dag dag) {
    if (!airflow.configured() || !caller.permissions().contains(Permission.AIRFLOW_READ)) {
      return List.of();
    }
    Map<AirflowObject.Kind, List<AirflowObject>> byKind =
        AirflowObjects.of(dag).stream()
            .collect(Collectors.groupingBy(AirflowObject::kind, TreeMap::new, Collectors.toList()));
    if (!byKind.isEmpty()) {
      CallContext.current().waitsElsewhere();
    }
    List<Pending<List<Finding>>> checks = new ArrayList<>();
    byKind.forEach(
        (kind, named) ->
            checks.add(
                Pending.start(() -> check(caller, kind, named))
                    .within(
                        PATIENCE, List.of(named.get(0).unchecked("Airflow is slow; try again")))));
    return checks.stream().flatMap(check -> check.get().stream()).toList();
  }

  private List<Finding> check(Caller caller, AirflowObject.Kind kind, List<AirflowObject> named) {
    Inventory inventory =
        switch (kind) {
          case CONNECTION -> Inventory.CONNECTIONS;
          case VARIABLE -> Inventory.VARIABLES;
          case POOL -> Inventory.POOLS;
        };
    try {
      AirflowSession.Slice all = inventory.all(airflow.as(caller));
      if (all.items().size() < all.total()) {
        return List.of(named.get(0).unchecked("Airflow has too many to list; search them by name"));
      }
      Set<String> existing =
          all.items().stream().map(inventory::name).collect(Collectors.toCollection(TreeSet::new));
      return named.stream()
          .filter(each -> !existing.contains(each.name()))
          .map(each -> each.missingFrom(existing))
          .toList();
    } catch (AirflowFailure failure) {
      return List.of(named.get(0).unchecked(failure.getMessage()));
    }
  }
}
