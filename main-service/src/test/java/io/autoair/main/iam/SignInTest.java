package io.autoair.main.iam;

import static io.autoair.main.iam.Hosted.SECRET;
import static io.autoair.main.iam.Hosted.json;
import static io.autoair.main.iam.Hosted.token;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.runtime.configuration.Configuration;
import io.autoair.testing.FakeAirflow;
import io.autoair.testing.Tokens;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.PublicJsonWebKey;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignInTest {
  private static final Map<String, Object> NO_DAGS = Map.of("dags", List.of(), "total_entries", 0);
  private static final Map<String, String> LOCALLY = Map.of("AUTOAIR_IAM__JWT__SECRET", SECRET);

  @TempDir Path folder;
  private final FakeAirflow airflow = new FakeAirflow().json("GET /dags", NO_DAGS);
  private volatile Instant now = Instant.now();

  SignInTest() throws IOException {}

  @AfterEach
  void stop() {
    airflow.close();
  }

  private Hosted againstAirflow() {
    InstantSource time = () -> now;
    return new Hosted(
        folder,
        Map.of("AUTOAIR_AIRFLOW_URL", airflow.url(), "AUTOAIR_AIRFLOW_TIMEOUT", "1"),
        time.withZone(ZoneOffset.UTC));
  }

  private void pass(Duration time) {
    now = now.plus(time);
  }

  @Test
  void firstRequestsShareOneCallWhoseAnswerHoldsForAMinute() {
    airflow.on(
        "GET /dags",
        request -> {
          Thread.sleep(200);
          request.json(200, NO_DAGS);
        });
    try (Hosted server = againstAirflow()) {
      String token = token("7");
      List<CompletableFuture<Integer>> statuses =
          Stream.generate(
                  () ->
                      CompletableFuture.supplyAsync(
                          () -> server.rest(token, "list_node_kinds", Map.of()).statusCode(),
                          work -> new Thread(work).start()))
              .limit(12)
              .toList();
      assertThat(statuses.stream().map(CompletableFuture::join)).containsOnly(200);
      pass(Duration.ofSeconds(59));
      assertThat(server.me(token).statusCode()).isEqualTo(200);
      assertThat(airflow.requests())
          .singleElement()
          .satisfies(call -> assertThat(call.authorization()).containsExactly("Bearer " + token));

      airflow.on("GET /dags", request -> request.json(403, Map.of("detail", "Invalid JWT token")));
      pass(Duration.ofSeconds(2));
      assertThat(server.me(token).statusCode()).isEqualTo(401);
      assertThat(server.me(token).statusCode()).isEqualTo(401);
    }
  }

  @Test
  void aTokenIsNeverRememberedPastItsExpiry() {
    try (Hosted server = againstAirflow()) {
      String token =
          Tokens.withSecret(SECRET, Map.of("sub", "7", "exp", now.getEpochSecond() + 10));
      assertThat(server.me(token).statusCode()).isEqualTo(200);
      pass(Duration.ofSeconds(10));
      assertThat(server.me(token).statusCode()).isEqualTo(401);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"stopped", "slow", "failing", "html", "other json"})
  void anOutageLetsNobodyNewInAndKeepsTheVerifiedForAnHour(String outage) {
    try (Hosted server = againstAirflow()) {
      String known = token("7");
      assertThat(server.me(known).statusCode()).isEqualTo(200);
      switch (outage) {
        case "stopped" -> airflow.close();
        case "slow" -> airflow.on(".*", request -> Thread.sleep(60_000));
        case "failing" -> airflow.on(".*", request -> request.json(502, Map.of()));
        case "html" ->
            airflow.on(".*", request -> request.send(200, "text/html", "<html>".getBytes(UTF_8)));
        default -> airflow.json(".*", Map.of("status", "ok"));
      }
      HttpResponse<String> stranger = server.me(token("8"));
      assertThat(stranger.statusCode()).isEqualTo(503);
      assertThat(stranger.body())
          .contains("cannot be verified", airflow.url())
          .doesNotContain("<html");
      pass(Duration.ofMinutes(59));
      assertThat(server.rest(known, "list_node_kinds", Map.of()).statusCode()).isEqualTo(200);
      pass(Duration.ofMinutes(1));
      assertThat(server.me(known).statusCode()).isEqualTo(503);
    }
  }

  @Test
  void theClaimsOfATokenThatWasRefusedAreNotBelieved() {
    airflow.on("GET /dags", request -> request.json(403, Map.of("detail", "Forbidden")));
    try (Hosted server = againstAirflow()) {
      HttpResponse<String> me =
          server.me(Tokens.withSecret("another", Map.of("sub", "a", "role", "admin")));
      assertThat(me.statusCode()).isEqualTo(403);
      assertThat(me.body()).contains("GET /api/v2/dags").doesNotContain("Admin");
    }
  }

  @Test
  void tokensThatNameNobodyAreKeptApart() {
    try (Hosted server = againstAirflow()) {
      JsonNode one = json(server.me("opaque-1"));
      assertThat(one.path("roles").toString()).isEqualTo("[\"Viewer\"]");
      assertThat(one.path("subject").asText())
          .doesNotContain("opaque")
          .isNotEqualTo(json(server.me("opaque-2")).path("subject").asText());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a  | role               | VIEWER  | a   | Viewer                   | ''
          a  | role               | User    | a   | Author Operator          | ''
          a  | role               | admin   | a   | Admin                    | ''
          a  | role               | op      | a   | Deployer Operator        | ''
          a  | role               | guest   | a   | ''                       | ''
          a  | role               | unknown | a   | Reviewer                 | ''
          42 | role               | viewer  | 42  | CodeDeployer Viewer      | sales
          42 | jti                | fab     | 42  | CodeDeployer             | sales
          43 | jti                | fab     | 43  | Reviewer                 | ''
          43 | preferred_username | a.b@c   | a.b@c | Author TemplateManager | finance sales
          """)
  void rolesAndTeamsComeFromTheConfiguration(
      String subject, String claim, String value, String name, String roles, String teams)
      throws IOException {
    Files.writeString(
        folder.resolve("autoair.yaml"),
        """
        iam:
          role_map: {Op: [Deployer, operator], guest: []}
          users: {42: CodeDeployer, a.b@c: [Author, TemplateManager]}
          default_roles: [Reviewer]
          teams: {sales: [42, a.b@c], finance: [a.b@c]}
        """);
    try (Hosted server = new Hosted(folder, LOCALLY)) {
      JsonNode me =
          json(server.me(Tokens.withSecret(SECRET, Map.of("sub", subject, claim, value))));
      assertThat(
              Stream.of("subject", "name", "roles", "teams")
                  .map(
                      key ->
                          me.path(key).toString().replace(',', ' ').replaceAll("[\\[\\]\"]", "")))
          .containsExactly(subject, name, roles, teams);
    }
  }

  @Test
  void mistakesInTheSettingsStopTheStart() {
    assertThatThrownBy(
            () ->
                new Configuration(Map.of("AUTOAIR_IAM__USERS", "{\"7\": [\"Deploier\"]}"), folder))
        .hasMessageContainingAll("iam.users.7", "did you mean 'Deployer'");
    assertThatThrownBy(() -> new Configuration(Map.of("AUTOAIR_IAM__TEAMS", "sales"), folder))
        .hasMessageContainingAll("AUTOAIR_IAM__TEAMS", "map names to lists");
  }

  @Test
  void aSecretVerifiesTokensWithNoCall() {
    Map<String, String> settings =
        Map.of(
            "AUTOAIR_IAM__JWT__SECRET",
            SECRET,
            "AUTOAIR_IAM__JWT__ISSUER",
            "ours",
            "AUTOAIR_AIRFLOW_URL",
            airflow.url());
    long justNow = now.getEpochSecond() - 5;
    try (Hosted server = new Hosted(folder, settings)) {
      String good = Tokens.withSecret(SECRET, Map.of("sub", "7", "iss", "ours"));
      assertThat(server.me(good).statusCode()).isEqualTo(200);
      assertThat(
              List.of(
                  "garbage",
                  good.substring(0, good.lastIndexOf('.') + 1),
                  token("7"),
                  Tokens.withSecret("another", Map.of("sub", "7", "iss", "ours")),
                  Tokens.withSecret(SECRET, Map.of("iss", "ours")),
                  Tokens.withSecret(SECRET, Map.of("sub", "7", "iss", "ours", "exp", justNow)),
                  Tokens.withSecret(
                      SECRET,
                      Map.of("sub", "7", "iss", "ours", "aud", "urn:airflow.apache.org:task"))))
          .allSatisfy(bad -> assertThat(server.me(bad).statusCode()).isEqualTo(401));
      assertThat(airflow.requests()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "Ed25519"})
  void publicKeysVerifyTokensOnceTheyCanBeFetched(String kind) throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance(kind).generateKeyPair();
    KeyPair other = KeyPairGenerator.getInstance(kind).generateKeyPair();
    Map<String, String> claims = Map.of("sub", "7");
    String good = Tokens.withKey(pair.getPrivate(), "one", claims);
    try (Hosted server =
        new Hosted(folder, Map.of("AUTOAIR_IAM__JWT__JWKS_URL", airflow.url() + "/keys"))) {
      assertThat(server.me(good).statusCode()).isEqualTo(503);
      PublicJsonWebKey key = PublicJsonWebKey.Factory.newPublicJwk(pair.getPublic());
      key.setKeyId("one");
      airflow.json(
          "GET /keys",
          Map.of("keys", List.of(key.toParams(JsonWebKey.OutputControlLevel.PUBLIC_ONLY))));
      assertThat(server.me(good).statusCode()).isEqualTo(200);
      assertThat(
              List.of(
                  Tokens.withKey(other.getPrivate(), "one", claims),
                  Tokens.withKey(other.getPrivate(), "two", claims),
                  token("7")))
          .allSatisfy(bad -> assertThat(server.me(bad).statusCode()).isEqualTo(401));
    }
  }

  @Test
  void eachCallerHasALimitAndMetricsHoldNoCallersText() {
    try (Hosted server =
        new Hosted(
            folder,
            Map.of("AUTOAIR_IAM__JWT__SECRET", SECRET, "AUTOAIR_SERVER__RATE_LIMIT", "3"))) {
      server.rest(token("busy"), "list_node_kinds", Map.of());
      server.rest(token("busy"), "made_up", Map.of());
      server.mcp(token("busy"), "", "resources/read", Map.of("uri", "autoair://dags/made_up/spec"));
      HttpResponse<String> fourth = server.mcp(token("busy"), "", "ping", Map.of());
      assertThat(fourth.statusCode()).isEqualTo(429);
      assertThat(fourth.headers().firstValueAsLong("Retry-After").orElseThrow()).isBetween(1L, 20L);
      assertThat(fourth.body()).contains("server.rate_limit");
      assertThat(server.me(token("calm")).statusCode()).isEqualTo(200);
      assertThat(server.send("none", "GET", "/q/metrics", Map.of()).body())
          .contains(
              "autoair_operation_seconds_count{operation=\"list_node_kinds\",outcome=\"ok\"} 1",
              "_count{operation=\"autoair://dags/{dag_id}/spec\",outcome=\"not_found\"} 1",
              "autoair_requests_refused_total{status=\"429\"} 1")
          .doesNotContain("made_up", "busy");
    }
  }
}
