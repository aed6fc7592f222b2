package io.autoair.system;

import static io.autoair.system.Served.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.operations.Json;
import io.autoair.testing.LocalAirflow;
import io.autoair.testing.Tokens;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Signing in with the tokens of a real Airflow. */
class AirflowSignInTest {
  @TempDir static Path folder;
  private static LocalAirflow airflow;
  private static Served served;

  @BeforeAll
  static void start() {
    airflow = SharedAirflow.get();
    served =
        new AutoAir(folder)
            .with("AUTOAIR_AIRFLOW_URL", airflow.url())
            .with("AUTOAIR_AIRFLOW_TOKEN", airflow.token("admin"))
            .with("AUTOAIR_SERVER__LOCAL_TOKEN", "local")
            .serve("mcp-serve", "--http");
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  private static String roles(Served server, String token) {
    String me = send(server.as(token).post("/api/me", "").GET()).body();
    return Json.read("me", me)
        .path("roles")
        .toString()
        .replaceAll("[\\[\\]\"]", "")
        .replace(',', ' ');
  }

  @Test
  void itSaysWhereItAndAirflowAre() {
    assertThat(served.firstLine())
        .isEqualTo("AutoAir MCP at %s/mcp/ (Airflow at %s)", served.url(), airflow.url());
  }

  @ParameterizedTest
  @CsvSource({
    "viewer,Viewer",
    "user,Author Operator",
    "op,Author Operator Reviewer",
    "admin,Admin"
  })
  void airflowsRolesBecomeOurs(String user, String roles) {
    assertThat(roles(served, airflow.token(user))).isEqualTo(roles);
  }

  @Test
  void callsToAirflowAreTheCallersOwn() {
    String connections = "/api/operations/list_connections";
    assertThat(send(served.as(airflow.token("op")).post(connections, "{}")).statusCode())
        .isEqualTo(200);
    assertThat(send(served.as(airflow.token("viewer")).post(connections, "{}")).body())
        .contains("Airflow does not allow your user");
  }

  @Test
  void overStdioTheyCarryTheConfiguredToken() {
    try (Agent agent =
        new AutoAir(folder)
            .with("AUTOAIR_AIRFLOW_URL", airflow.url())
            .with("AUTOAIR_AIRFLOW_TOKEN", airflow.token("op"))
            .stdio()) {
      assertThat(agent.call("list_variables", Map.of()).has("total")).isTrue();
    }
  }

  @Test
  void theOfficialClientSignsInUnderAnyHostName() {
    Served admin = served.as(airflow.token("admin"));
    try (Agent agent = admin.agent()) {
      assertThat(
              agent
                  .call("save_dag_spec", Map.of("spec", Messages.SPEC, "confirm", true))
                  .path("status")
                  .asText())
          .isEqualTo("saved");
    }
    assertThat(
            send(admin.post("/mcp", Messages.INITIALIZE).header("Host", "autoair.example"))
                .statusCode())
        .isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"missing", "expired", "garbage", "audience", "signature", "local"})
  void aBadTokenGets401OnEveryMethodAndId(String fault) {
    String token =
        switch (fault) {
          case "expired" ->
              admins(airflow.jwtSecret(), "exp", Instant.now().getEpochSecond() - 600);
          case "audience" -> admins(airflow.jwtSecret(), "aud", "urn:airflow.apache.org:task");
          case "signature" -> admins("another secret", "aud", "apache-airflow");
          default -> fault;
        };
    List<HttpRequest.Builder> requests = new ArrayList<>();
    for (String body :
        List.of(
            Messages.INITIALIZE,
            Messages.request(1, "tools/list", Map.of()),
            Messages.request("a", "resources/read", Map.of("uri", "autoair://dags")),
            Messages.call(2, "list_dags", Map.of()),
            Messages.call("b", "list_dags", Map.of()),
            "{\"jsonrpc\":\"2.0\",\"id\":null,\"method\":\"ping\"}",
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}")) {
      requests.add(served.anonymous("/mcp/").POST(HttpRequest.BodyPublishers.ofString(body)));
    }
    for (String method : List.of("GET", "DELETE", "PUT")) {
      requests.add(served.anonymous("/mcp").method(method, HttpRequest.BodyPublishers.noBody()));
    }
    requests.add(served.anonymous("/api/me"));
    requests.add(
        served
            .anonymous("/api/operations/list_dags")
            .POST(HttpRequest.BodyPublishers.ofString(" ".repeat(1 << 20))));
    for (HttpRequest.Builder request : requests) {
      HttpResponse<String> response =
          send(
              fault.equals("missing")
                  ? request
                  : request.header("Authorization", "Bearer " + token));
      assertThat(response.statusCode()).as(response.body()).isEqualTo(401);
      assertThat(response.headers().firstValue("WWW-Authenticate").orElse("")).startsWith("Bearer");
      assertThat(response.body()).contains("an Airflow token is needed").doesNotContain(token);
    }
  }

  private static String admins(String secret, String claim, Object value) {
    return Tokens.withSecret(secret, Map.of("sub", "admin", "role", "ADMIN", claim, value));
  }

  @Test
  void thoseTokensFailForTheirOneFault() {
    assertThat(roles(served, admins(airflow.jwtSecret(), "aud", "apache-airflow")))
        .isEqualTo("Admin");
  }

  @Test
  void itsSecretVerifiesAirflowsTokensWithoutAirflow() {
    try (Served server =
        new AutoAir(folder).with("AUTOAIR_IAM__JWT__SECRET", airflow.jwtSecret()).serve()) {
      assertThat(roles(server, airflow.token("user"))).isEqualTo("Author Operator");
    }
  }
}
