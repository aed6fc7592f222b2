package io.autoair.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  @Test
  void aTreeSurvivesWithItsOrderNullsAndBigNumbers() {
    String json =
        "{\"z\":null,\"camelCase\":123456789012345678901234567890,\"a\":[1.0,\"\\uD800\"]}";
    assertThat(Json.write(Json.read("spec", "\uFEFF" + json))).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {"a": [1, 2      | line 1, column 12: Unexpected end-of-input
          {"a": 1, "a": 2} | Duplicate field 'a'
          {"a": NaN}       | Non-standard token 'NaN'
          {"a": 1} {}      | Trailing token
          {"a": [1}        | expected ']'
          {/* no */}       | comment
          """)
  void brokenTextIsExplainedWithoutJacksonsNames(String text, String cause) {
    assertThatThrownBy(() -> Json.read("patch", text))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("patch: broken JSON at line 1")
        .hasMessageContaining(cause)
        .hasMessageNotContainingAny("`", "Source:", "Feature");
  }

  @Test
  void deepNestingIsRefusedWithTheLimit() {
    assertThatThrownBy(() -> Json.read("spec", "[".repeat(1_000_000)))
        .hasMessageContainingAll("nesting", "200")
        .hasMessageNotContaining("`");
  }
}
