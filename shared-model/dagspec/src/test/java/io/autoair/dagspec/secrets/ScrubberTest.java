package io.autoair.dagspec.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScrubberTest {
  private static final String SECRET = "Zq81xPw0Lm";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://etl:%s@db:5432/shop",
        "redis://:%s@cache",
        "mysql://u:a@b/%s@db/x",
        "PASSWORD=%s",
        "db_passwd : %s",
        "{\"api_key\": \"a b %s\"}",
        "{'client_secret': 'x\\'%s'}",
        "\"{\\\"token\\\": \\\"%s\\\"}\"",
        "Server=x;Pwd=%s;",
        "https://x/y?a=1&sig=%s",
        "Authorization: Bearer %s",
        "{'Authorization': 'Basic %s=='}",
        "aws_secret_access_key = %s",
        "tool --db-password %s --fast",
        "X-Amz-Signature=%s",
        "password=b'%s'",
        "eyJhbGciOiJIUzUxMiJ9.e30.%s",
        "ghp_%s0123456789abcdefghijklmnop",
        "xoxb-1234-%s",
        "sk-ant-api03-%s0123456789",
        "https://hooks.slack.com/services/T000/B000/%s0123456789",
        "-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4\nMIIE\n%s\n-----END RSA PRIVATE KEY-----",
        "-----BEGIN PRIVATE KEY-----\nMIIE\n%s"
      })
  void masksACredential(String shape) {
    assertThat(new Scrubber().scrub("before\n" + shape.replace("%s", SECRET)))
        .startsWith("before\n")
        .contains("***")
        .doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "KeyError: 'password'",
        "http://host:8080/a@b",
        "password=None",
        "used 120 tokens: fine",
        "if token == other:",
        "Bearer authentication failed",
        "bypass=1",
        "task-0123456789abcdefghijklmnop failed",
        "primary_key=id"
      })
  void leavesOtherTextAlone(String text) {
    assertThat(new Scrubber().scrub(text)).isEqualTo(text);
  }

  @Test
  void masksKnownValuesAndNamesTheirSource() {
    ObjectNode data = JsonNodeFactory.instance.objectNode();
    data.put("pin_key", 4711)
        .put("note", "p@ss w0rd!")
        .put("day", "2026-01-02")
        .put("env", "staging");
    data.putArray("urls").add("ftp://me:" + SECRET + "@files");
    assertThat(
            new Scrubber()
                .hiding("conf", "", data)
                .scrub("4711 p@ss w0rd! p%40ss+w0rd%21 " + SECRET + " 2026-01-02 staging"))
        .isEqualTo("***(conf) ***(conf) ***(conf) ***(conf) 2026-01-02 staging");
  }

  @Test
  void aValueOfSeveralLinesIsMaskedEscapedAndByItsLongerLines() {
    Scrubber scrubber = new Scrubber().hiding("query", "select\n" + SECRET);
    assertThat(scrubber.scrub("select 1, " + SECRET + ", select\\n" + SECRET))
        .isEqualTo("select 1, ***(query), ***(query)");
  }

  /** At this length, a quadratic search would not end and a recursive one would overflow. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "://a:",
        "password=\"\\a",
        "token",
        "eyJ",
        "--pass",
        "-----BEGIN PRIVATE KEY-----",
        "bearer ",
        "sk-"
      })
  void copesWithRepetition(String unit) {
    String text = unit.repeat(200_000 / unit.length()) + "\n-----END\npassword=" + SECRET;
    assertThat(new Scrubber().scrub(text).contains(SECRET)).isFalse();
  }
}
