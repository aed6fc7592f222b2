package io.autoair.runtime.trust;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.operations.Caller;
import io.autoair.operations.Credentials;
import io.autoair.operations.Feature;
import io.autoair.operations.Mandate;
import io.autoair.operations.Refusal;
import io.autoair.operations.Role;
import io.autoair.operations.dispatch.Policy;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.keys.HmacKey;
import org.junit.jupiter.api.Test;

class TrustTest {
  private static final String KEY = "a key of more than thirty-two bytes";
  private static final String OTHER = "another key of thirty-two bytes, or so";
  private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");
  private static final Addressed REQUEST = new Addressed("POST", "/api/operations/list_dags");
  private static final Policy READ_ONLY =
      new Policy(Set.of(Feature.AI, Feature.ONLINE_RESEARCH), false);
  private static final Caller ZOE =
      Caller.of("17", "Zoë \"Z\"", Set.of(Role.CODE_DEPLOYER), Set.of("data platform"))
          .with(Credentials.of("her-token"));
  private static final String IDENTITY =
      new Identities(List.of(KEY, OTHER), after(0)).sign(ZOE, READ_ONLY, REQUEST, new byte[0]);

  private static Clock after(int seconds) {
    return Clock.fixed(NOW.plusSeconds(seconds), ZoneOffset.UTC);
  }

  private static Caller identified(String identity, int seconds, Addressed request) {
    return new Identities(List.of(OTHER, KEY), after(seconds))
        .recognize(Map.of(Identities.HEADER, identity, Delegations.HEADER, "sealed")::get, request)
        .orElseThrow()
        .caller();
  }

  private static Caller delegated(String token, String key, int seconds) {
    return new Delegations(key, after(seconds))
        .recognize(Map.of(Delegations.HEADER, token)::get, REQUEST)
        .orElseThrow()
        .caller();
  }

  private static String claims() {
    return new String(Base64.getUrlDecoder().decode(IDENTITY.split("\\.", -1)[1]), UTF_8);
  }

  private static String base64(String text) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
  }

  private static String signed(String claims) throws Exception {
    JsonWebSignature token = new JsonWebSignature();
    token.setAlgorithmHeaderValue("HS256");
    token.setKeyIdHeaderValue(Identities.id(KEY));
    token.setKey(new HmacKey(KEY.getBytes(UTF_8)));
    token.setPayload(claims);
    return token.getCompactSerialization();
  }

  @Test
  void anIdentityCarriesTheCallerAndThePolicyButNoToken() {
    assertThat(identified(IDENTITY, 59, REQUEST))
        .isEqualTo(ZOE.with(null).under(new Mandate(READ_ONLY, 0, new Credentials("sealed"))));
    assertThat(claims()).doesNotContain("her-token");
  }

  @Test
  void anIdentityEndsAfterAMinuteAndFitsOneMethod() {
    assertThatThrownBy(() -> identified(IDENTITY, 60, REQUEST)).hasMessageContaining("expired");
    assertThatThrownBy(() -> identified(IDENTITY, 0, new Addressed("DELETE", REQUEST.target())))
        .hasMessageContaining("another method");
  }

  @Test
  void anIdentityThatIsAlteredUnsignedOrForAnotherAudienceIsRefused() throws Exception {
    assertThat(identified(signed(claims()), 0, REQUEST).subject()).isEqualTo("17");
    String[] parts = IDENTITY.split("\\.", -1);
    for (String bad :
        List.of(
            parts[0] + "." + base64(claims().replace("\"17\"", "\"1\"")) + "." + parts[2],
            base64("{\"alg\":\"none\",\"kid\":\"" + Identities.id(KEY) + "\"}")
                + "."
                + parts[1]
                + ".",
            signed(claims().replace(Identities.AUDIENCE, "apache-airflow")),
            signed(claims().replace("\"exp\"", "\"no_exp\"")),
            signed(claims().replace("body_sha256", "no_hash")),
            new Delegations(KEY, after(0)).issue(ZOE),
            "",
            "a.b.c")) {
      assertThatThrownBy(() -> identified(bad, 0, REQUEST))
          .as(bad)
          .isInstanceOfSatisfying(
              Refusal.class,
              refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.UNAUTHENTICATED));
    }
  }

  @Test
  void aCallBackThatIsForwardedAgainDoesNotRenewItsToken() {
    String token = new Delegations(KEY, after(0)).issue(ZOE);

    String next = new Delegations(KEY, after(800)).issue(delegated(token, KEY, 800));

    assertThat(delegated(next, KEY, 899).airflow()).isEqualTo(ZOE.airflow());
    assertThatThrownBy(() -> delegated(next, KEY, 900)).hasMessageContaining("15 minutes");
  }

  @Test
  void aDelegationTokenOpensForAQuarterOfAnHourWithItsOwnKey() {
    String token = new Delegations(KEY, after(0)).issue(ZOE);
    assertThat(delegated(token, KEY, 899))
        .usingRecursiveComparison()
        .ignoringFields("mandate")
        .isEqualTo(ZOE);
    assertThatThrownBy(() -> delegated(token, KEY, 900)).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> delegated(token, OTHER, 0)).isInstanceOf(Refusal.class);
    String unsealed = base64("{\"alg\":\"none\"}") + "." + base64(claims()) + ".";
    assertThatThrownBy(() -> delegated(unsealed, KEY, 0)).isInstanceOf(Refusal.class);
  }
}
