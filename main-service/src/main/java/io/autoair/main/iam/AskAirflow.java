package io.autoair.main.iam;

import io.autoair.operations.Credentials;
import io.autoair.operations.Refusal;
import io.autoair.runtime.airflow.Airflow;
import io.autoair.runtime.airflow.AirflowFailure;
import io.autoair.runtime.airflow.AirflowRequest;
import io.autoair.runtime.airflow.AirflowSession;
import io.autoair.runtime.signin.VerifiedTokens;
import java.util.function.Consumer;

/** Verifies a token by using it, since Airflow has no address that says whose one is. */
record AskAirflow(Airflow airflow) implements Consumer<Credentials> {
  @Override
  public void accept(Credentials token) {
    try {
      // Only a list of DAGs proves anything. A 403 may come from a gateway that never read the
      // token.
      new AirflowSession(airflow.client(), token).list(AirflowRequest.get("dags"), "dags", 0, 1);
    } catch (AirflowFailure failure) {
      throw switch (failure.reason()) {
        case BAD_TOKEN ->
            VerifiedTokens.refused(
                "Airflow does not accept this one: it is expired or not Airflow's");
        case REDIRECTED -> new Refusal(Refusal.Kind.UNAUTHENTICATED, failure.getMessage());
        case FORBIDDEN -> failure;
        case UNAVAILABLE, NOT_AIRFLOW_3, NOT_FOUND, CONFLICT, REJECTED ->
            new Refusal(
                Refusal.Kind.UNAVAILABLE, "your token cannot be verified: " + failure.getMessage());
      };
    }
  }
}
