package io.autoair.runtime.airflow;

import io.autoair.operations.Caller;
import io.autoair.runtime.airflow.AirflowFailure.Reason;
import io.autoair.runtime.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/** The configured Airflow. Making it costs nothing: its client is made on first use. */
public final class Airflow {
  private final Configuration configuration;
  private @Nullable AirflowClient client;

  public Airflow(Configuration configuration) {
    this.configuration = configuration;
  }

  public boolean configured() {
    return configuration.airflowUrl().isPresent();
  }

  /** Refuses, saying what to set, when no Airflow is configured. */
  public synchronized AirflowClient client() {
    if (client == null) {
      client =
          new AirflowClient(
              configuration.airflowUrl().orElseThrow(Airflow::unset),
              configuration.airflowTimeout());
    }
    return client;
  }

  /** Every call of the session carries the caller's credentials. */
  public AirflowSession as(Caller caller) {
    return new AirflowSession(client(), caller.airflow());
  }

  private static AirflowFailure unset() {
    return new AirflowFailure(
        Reason.UNAVAILABLE,
        "no Airflow is configured",
        "set AUTOAIR_AIRFLOW_URL, and over stdio AUTOAIR_AIRFLOW_TOKEN too");
  }
}
