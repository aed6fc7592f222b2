package io.autoair.main.iam;

import static java.util.stream.Collectors.toSet;
import static java.util.stream.Collectors.toUnmodifiableSet;

import io.autoair.operations.Credentials;
import io.autoair.runtime.airflow.AirflowClient;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.airflow.AirflowRequest;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.signin.RecentAnswers;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Which DAGs Airflow refuses to a token. One that it does not know yet is not refused. */
final class AirflowVerdicts {
  /** Above this many DAGs, Airflow's list settles most of them in fewer calls. */
  private static final int FEW = 20;

  private final AirflowClient client;
  private final RecentAnswers<Boolean> refusals;
  private final RecentAnswers<Set<String>> lists;

  AirflowVerdicts(AirflowClient client, Duration timeout, Clock clock) {
    this.client = client;
    refusals = new RecentAnswers<>(200_000, timeout, clock);
    lists = new RecentAnswers<>(200, timeout, clock);
  }

  CompletableFuture<Set<String>> refused(Credentials token, List<String> dagIds) {
    AirflowSession session = new AirflowSession(client, token);
    String holder = token.fingerprint();
    CompletableFuture<Set<String>> listed =
        dagIds.size() > FEW
            ? lists.get(holder, () -> list(session))
            : CompletableFuture.completedFuture(Set.of());
    return listed.thenCompose(
        allowed -> {
          Map<String, CompletableFuture<Boolean>> asked = new HashMap<>();
          for (String dagId : dagIds) {
            if (!allowed.contains(dagId)) {
              asked.put(dagId, refusals.get(holder + dagId, () -> refuses(session, dagId)));
            }
          }
          return CompletableFuture.allOf(asked.values().toArray(CompletableFuture<?>[]::new))
              .thenApply(
                  done ->
                      asked.entrySet().stream()
                          .filter(verdict -> verdict.getValue().join())
                          .map(Map.Entry::getKey)
                          .collect(toSet()));
        });
  }

  private static Set<String> list(AirflowSession session) {
    AirflowRequest all = AirflowRequest.get("dags").with("exclude_stale", false);
    return session.list(all, "dags", 0, Integer.MAX_VALUE).items().stream()
        .map(dag -> dag.path("dag_id").asText())
        .collect(toUnmodifiableSet());
  }

  private static boolean refuses(AirflowSession session, String dagId) {
    try {
      session.find(AirflowRequest.get("dags", dagId));
      return false;
    } catch (AirflowFailure failure) {
      if (failure.reason() == AirflowFailure.Reason.FORBIDDEN) {
        return true;
      }
      throw failure;
    }
  }
}
