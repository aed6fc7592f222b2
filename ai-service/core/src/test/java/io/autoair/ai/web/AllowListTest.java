package io.autoair.ai.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllowListTest {
  private final AllowList allowed =
      new AllowList(List.of("Docs.test", "*.wiki.test", "old.test:81"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://docs.test/a#b c",
        "HTTPS://DOCS.test:443/",
        "http://a.b.wiki.test",
        "http://old.test:81/"
      })
  void admits(String url) {
    assertThat(allowed.admit(url, null).getHost()).endsWith(".test");
  }

  @ParameterizedTest
  @CsvSource({
    "https://docs.test.other.test/, not allowed",
    "https://mydocs.test/, not allowed",
    "https://sub.docs.test/, not allowed",
    "https://mywiki.test/, not allowed",
    "https://docs.test:8443/, not allowed",
    "https://other.test/?docs.test, not allowed",
    "https://docs.test@other.test/, user name",
    "https://other.test\\@docs.test/, not a URL",
    "file:///notes.txt, not on the web",
    "ftp://docs.test/, not on the web",
    "docs.test/page, not on the web"
  })
  void refuses(String url, String cause) {
    assertThatThrownBy(() -> allowed.admit(url, null)).hasMessageContaining(cause);
  }

  @Test
  void aRedirectMayBeRelativeButNotDropEncryption() {
    URI from = URI.create("https://docs.test/a/b");

    assertThat(allowed.admit("../c", from)).hasToString("https://docs.test/c");
    assertThatThrownBy(() -> allowed.admit("http://docs.test/", from))
        .hasMessageContaining("not encrypted");
  }
}
