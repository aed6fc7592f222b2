package io.autoair.runtime.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.runtime.airflow.AirflowFailure.Reason;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.StringJoiner;
import javax.net.ssl.SSLException;

/** Puts what went wrong with a call into words. */
record Failures(URI url, Duration timeout) {
  private static final String CHECK_URL =
      "set AUTOAIR_AIRFLOW_URL to the address of Airflow 3's API server";
  private static final String NEW_TOKEN =
      "get a token with POST /auth/token on Airflow, and send it as the bearer token, or as"
          + " AUTOAIR_AIRFLOW_TOKEN over stdio";

  AirflowFailure slow(AirflowRequest request) {
    return new AirflowFailure(
        Reason.UNAVAILABLE,
        "Airflow at %s did not answer %s within %d s".formatted(url, request, timeout.toSeconds()),
        "try again, or raise AUTOAIR_AIRFLOW_TIMEOUT");
  }

  AirflowFailure unreachable(IOException cause) {
    String what =
        cause instanceof SSLException
            ? "cannot be reached over TLS (" + cause.getMessage() + ")"
            : cause instanceof ConnectException ? "cannot be reached" : "broke off its answer";
    return new AirflowFailure(
        Reason.UNAVAILABLE,
        "Airflow at " + url + " " + what,
        "check that its API server runs at AUTOAIR_AIRFLOW_URL, and try again");
  }

  AirflowFailure badToken() {
    return new AirflowFailure(
        Reason.BAD_TOKEN,
        "Airflow did not accept the credentials: the token is missing, expired or not Airflow's",
        NEW_TOKEN);
  }

  AirflowFailure notTheApi(String answer) {
    return new AirflowFailure(
        Reason.NOT_AIRFLOW_3, url + " answered " + answer + ", not as Airflow's API", CHECK_URL);
  }

  AirflowFailure tooOld(String version) {
    return new AirflowFailure(
        Reason.NOT_AIRFLOW_3,
        url + " is Airflow " + version + ", and AutoAir needs the /api/v2 of Airflow 3",
        "upgrade it, or " + CHECK_URL);
  }

  /** For any status but success. {@code detail} is that member of the body, or missing. */
  AirflowFailure of(AirflowRequest request, int status, JsonNode detail) {
    if (status >= 300 && status < 400) {
      return new AirflowFailure(
          Reason.REDIRECTED,
          "Airflow did not accept the credentials: it redirected the call, as to a login page",
          "check the scheme and path of AUTOAIR_AIRFLOW_URL, or " + NEW_TOKEN);
    }
    if (status == 401 || (status == 403 && detail.asText().startsWith("Invalid JWT"))) {
      return badToken();
    }
    if (status >= 500 || status == 429) {
      return new AirflowFailure(
          Reason.UNAVAILABLE,
          "Airflow at " + url + " failed " + request + " with status " + status,
          "try again; if it lasts, see the log of Airflow's API server");
    }
    if (detail.isMissingNode()) {
      return notTheApi("status " + status);
    }
    String refused = "Airflow refused " + request + " with status " + status;
    return switch (status) {
      case 403 ->
          new AirflowFailure(
              Reason.FORBIDDEN,
              "Airflow does not allow your user " + request,
              "ask its administrator for the permission");
      case 404 ->
          new AirflowFailure(
              Reason.NOT_FOUND, "Airflow has nothing at " + request.path(), "check the ids");
      case 409 ->
          new AirflowFailure(
              Reason.CONFLICT, refused, "it exists or is under way already; read the state again");
      default ->
          new AirflowFailure(Reason.REJECTED, refused + fields(detail), "check the arguments");
    };
  }

  /** The fields that a 422 names. The rest of it repeats the values that were sent. */
  private static String fields(JsonNode detail) {
    StringJoiner fields = new StringJoiner(", ", ", for ", "").setEmptyValue("");
    for (JsonNode problem : detail) {
      String field = problem.at("/loc/1").asText();
      if (field.matches("[a-z_]{1,40}")) {
        fields.add(field);
      }
    }
    return fields.toString();
  }
}
