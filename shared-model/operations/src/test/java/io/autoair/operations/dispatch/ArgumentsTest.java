package io.autoair.operations.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Severity;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
  record Input(
      String dagId,
      @Nullable JsonNode spec,
      @Nullable List<PatchOperation> patch,
      @Nullable Integer limit,
      @Nullable Severity severity,
      boolean confirm) {}

  private static Input read(String json) {
    return (Input) Arguments.read(Input.class, Json.read("test", json));
  }

  @Test
  void valuesSentAsTextMeanTheSame() {
    Input plain =
        read(
            """
        {"dag_id": "7", "limit": 5, "confirm": true, "severity": "error", "patch": [{"op": "remove", "path": "/a"}]}""");
    Input quoted =
        read(
            """
        {"dag_id": 7, "limit": " 5.0", "confirm": "True", "severity": "ERROR",
         "patch": "[{\\"op\\": \\"remove\\", \\"path\\": \\"/a\\"}]"}""");
    assertThat(quoted)
        .isEqualTo(plain)
        .isEqualTo(
            new Input(
                "7",
                null,
                List.of(new PatchOperation("remove", null, "/a", null)),
                5,
                Severity.ERROR,
                true));
  }

  @Test
  void aNullArgumentIsAbsentButANullValueIsData() {
    Input input =
        read(
            """
        {"dag_id": "d", "spec": null, "confirm": null, "patch": [{"op": "add", "path": "/schedule", "value": null}]}""");
    assertThat(input.spec()).isNull();
    assertThat(input.confirm()).isFalse();
    assertThat(input.patch().get(0).value().isNull()).isTrue();
  }

  @Test
  void aSpecIsNotCopied() {
    JsonNode arguments = Json.read("test", "{\"dag_id\": \"d\", \"spec\": {\"nodes\": []}}");
    assertThat(((Input) Arguments.read(Input.class, arguments)).spec())
        .isSameAs(arguments.get("spec"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {}                                           | dag_id: required, but missing; add it
          []                                           | arguments: got an array; send an object
          {"dagId": "d"}                               | unknown argument 'dagId'; did you mean 'dag_id'?
          {"colour": 1}                                | unknown argument 'colour'; use one of dag_id, spec, patch
          {"dag_id": {}}                               | dag_id: got an object; send text
          {"dag_id": "d", "confirm": "maybe"}          | confirm: got 'maybe'; send true or false
          {"dag_id": "d", "limit": 1.5}                | limit: got '1.5'; send a whole number
          {"dag_id": "d", "limit": "1e999999999"}      | limit: got '1e999999999'; send a whole number
          {"dag_id": "d", "severity": "eror"}          | severity: 'eror' is not allowed; did you mean 'error'?
          {"dag_id": "d", "patch": "[{"}               | patch: broken JSON at line 1, column 3
          {"dag_id": "d", "patch": [null]}             | patch/0: got 'null'; send an object
          {"dag_id": "d", "patch": [{"op": "add"}]}    | patch/0/path: required, but missing
          {"dag_id": "d", "patch": [{"vaule": 1}]}     | patch/0: unknown key 'vaule'; did you mean 'value'?
          """)
  void aMistakeNamesItsPlaceAndFix(String arguments, String message) {
    assertThatThrownBy(() -> read(arguments))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(message);
  }
}
