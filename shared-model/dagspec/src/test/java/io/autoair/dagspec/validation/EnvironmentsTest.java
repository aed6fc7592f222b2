package io.autoair.dagspec.validation;

import static io.autoair.dagspec.Specs.VALIDATOR;
import static io.autoair.dagspec.Specs.fixes;
import static io.autoair.dagspec.Specs.spec;
import static io.autoair.dagspec.Specs.validate;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.dagspec.patching.Environments;
import io.autoair.dagspec.patching.SpecPatch;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentsTest {
  private static final String PROD =
      """
      nodes: [{id: a, operator: BashOperator, args: {bash_command: x}}, {id: z, operator: EmptyOperator}]
      environments:
        prod:\s""";

  @Test
  void aMistakeInOneEnvironmentIsNamedAndFixedThere() {
    ObjectNode spec = spec(PROD + "[{op: add, path: /nodes/a/args/retrys, value: 3}]");
    Validation validation = VALIDATOR.validate(spec);
    assertThat(validation.findings())
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .startsWith("in environment 'prod', at /nodes/a/args/retrys");
    Validation fixed = VALIDATOR.validate(SpecPatch.apply(spec, fixes(validation)));
    assertThat(fixed.findings()).isEmpty();
    assertThat(CodeGenerator.generate(fixed.dagFor("prod"))).contains("retries=3");
    assertThat(CodeGenerator.generate(fixed.dagFor("dev"))).doesNotContain("retries");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{op: replace, path: /dag_id, value: e}]",
        "[{op: copy, from: /dag_id, path: /team}]",
        "[{op: add, path: /environments/x, value: []}]",
        "[{op: remove, path: /nodes/b}]",
        "{schedule: x}",
        "[3]"
      })
  void refusesAPatchThatCannotStand(String patch) {
    assertThat(validate(PROD + patch).findings())
        .map(Finding::rule)
        .containsExactly("invalid-environment");
  }

  @Test
  void renamingANodeKeepsThePatchesRight() {
    String patches =
        """

            - {op: replace, path: /nodes/@, value: {id: @, operator: BashOperator, args: {bash_command: y}}}
            - {op: add, path: /nodes/z/after/-, value: @}
            - {op: add, path: /nodes/b, value: {operator: BashOperator, after: [@], args: {cwd: {$output: @}}}}
            - {op: add, path: /nodes/b/args/bash_command, value: "{{ ti.xcom_pull('@') }}"}
        """;
    ObjectNode renamed =
        SpecPatch.apply(
            spec(PROD + patches.replace("@", "a")),
            List.of(PatchOperation.rename(SpecPath.node("a"), "first")));
    assertThat(Environments.specFor(renamed, "prod"))
        .isEqualTo(
            Environments.specFor(
                spec(PROD.replace("id: a", "id: first") + patches.replace("@", "first")), "prod"));
  }

  @Test
  void parseTimeCodeInAPatchCounts() {
    assertThat(ParseTimeCode.of(validate(PROD + "[{op: add, path: /preamble, value: 'print(1)'}]")))
        .singleElement()
        .asString()
        .contains("prod", "print(1)");
  }
}
