package io.autoair.dagspec.templates;

import static io.autoair.dagspec.Specs.VALIDATOR;
import static io.autoair.dagspec.Specs.fixes;
import static io.autoair.dagspec.Specs.spec;
import static io.autoair.dagspec.Specs.validate;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.dagspec.patching.SpecPatch;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.validation.Validation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplatesTest {
  private static final String DEFINITION =
      """
      {operator: BashOperator, locked: [pool],
       args: {bash_command: "load {{ inputs.table }} {{ ds }}", pool: heavy, retries: 4, cwd: {$input: folder}, execution_timeout: {$input: limit}},
       inputs: {table: {type: string, pattern: '[a-z]+'}, folder: {type: string, default: /srv}, limit: {type: string, default: 1h}}}""";
  private static final String BEFORE =
      "schedule: '@daily'\nstart_date: 2026-01-01\nnodes:\n- {id: up, kind: python, code: 'def up(): return [\"a\"]'}\n";

  private static ObjectNode using(String keys) {
    return spec(
        "templates:\n  load@1: "
            + DEFINITION.replace("\n", " ")
            + "\n"
            + BEFORE
            + "- {id: a, kind: template, template: load, "
            + keys
            + "}");
  }

  private static String code(Validation validation) {
    assertThat(validation.findings())
        .filteredOn(finding -> finding.severity() == Severity.ERROR)
        .isEmpty();
    return CodeGenerator.generate(validation.dag());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      args: {table: t, retries: 1}, after: up | args: {bash_command: "load t {{ ds }}", pool: heavy, retries: 1, cwd: /srv, execution_timeout: 1h}, after: up
      args: {table: t}, expand: {folder: {$output: up}} | args: {bash_command: "load t {{ ds }}", pool: heavy, retries: 4, execution_timeout: 1h}, expand: {cwd: {$output: up}}
      expand: {table: [t, u]} | args: {pool: heavy, retries: 4, cwd: /srv, execution_timeout: 1h}, expand_kwargs: [{bash_command: "load t {{ ds }}"}, {bash_command: "load u {{ ds }}"}]
      expand_kwargs: [{table: t}, {table: u, folder: /u}] | args: {pool: heavy, retries: 4, execution_timeout: 1h}, expand_kwargs: [{bash_command: "load t {{ ds }}", cwd: /srv}, {bash_command: "load u {{ ds }}", cwd: /u}]
      """)
  void generatesWhatTheOperatorNodeWould(String template, String operator) {
    assertThat(code(VALIDATOR.validate(using(template))))
        .isEqualTo(code(validate(BEFORE + "- {id: a, operator: BashOperator, " + operator + "}")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      args: {table: t, pool: mine}               | locked-argument           | args/pool         | true
      args: {table: t, bash_command: x}          | locked-argument           | args/bash_command | true
      args: {table: t}, expand: {pool: [a]}      | locked-argument           | expand/pool       | false
      expand_kwargs: [{table: t, pool: a}]       | locked-argument           | expand_kwargs/0/pool | true
      args: {table: t}, operator: EmptyOperator  | locked-argument           | operator          | true
      args: {tabel: t}                           | operator-template-input   | args/tabel        | true
      args: {table: t, folder: 7}                | operator-template-input   | args/folder       | true
      args: {table: "t; ls"}                     | operator-template-input   | args/table        | false
      args: {table: {$output: up}}               | operator-template-input   | args/table        | false
      expand: {table: [t, T]}                    | operator-template-input   | expand/table/1    | false
      args: {table: t}, expand_kwargs: {$output: up} | operator-template-input | expand_kwargs   | false
      after: up                                  | operator-template-input   | args/table        | false
      args: {table: t, retrys: 2}                | operator-template-input   | args/retrys       | true
          args: {table: t, queeu: q}                 | unknown-argument          | args/queeu        | true
      args: {table: t, limit: soon}              | wrong-type                | args/limit        | false
      args: {table: t, folder: {$output: upp}}   | unknown-node              | args/folder/$output | true
      args: {table: t}, version: 2               | unknown-operator-template | template          | false
      """)
  void reportsAMistakeWhereTheNodeHasIt(String keys, String rule, String path, boolean fixable) {
    Validation validation = VALIDATOR.validate(using(keys));
    assertThat(validation.findings())
        .filteredOn(finding -> finding.severity() == Severity.ERROR)
        .map(finding -> finding.rule() + " " + finding.path())
        .containsExactly(rule + " /nodes/a/" + path);
    if (fixable) {
      assertThat(VALIDATOR.validate(SpecPatch.apply(using(keys), fixes(validation))).valid())
          .isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      BashOperator  | BashOperatr       | /operator
      retries: 4    | retrys: 4         | /args/retrys
      [pool]        | [queue]           | /locked
      {{ ds }}      | {{ inputs.day }}  | /args/bash_command
      {{ ds }}      | {{ ds             | /args/bash_command
      default: 1h   | default: soon     | /args/execution_timeout
      default: /srv | default: 3        | /inputs/folder/default
      [a-z]+        | [a-z              | /inputs/table/pattern
      {$input: folder} | {$expr: '{{ inputs.folder }}'} | /inputs/folder
      """)
  void findsAMistakeInADefinition(String right, String wrong, String path) {
    assertThat(trial(DEFINITION)).isEmpty();
    assertThat(trial(DEFINITION.replace(right, wrong))).map(Finding::path).containsExactly(path);
  }

  @Test
  void aDefinitionMayLeaveArgumentsToTheNode() {
    assertThat(
            trial(
                "{operator: BashOperator, args: {retry_delay: {$input: a}, env: {$input: b}, trigger_rule: {$input: a}}, inputs: {a: {type: string}, b: {type: object}}}"))
        .isEmpty();
  }

  @Test
  void refusesToGrowPastTheLimitOfASpec() {
    ObjectNode spec =
        spec(
            "templates: {t@1: {operator: BashOperator, args: {bash_command: '"
                + "{{inputs.a}}".repeat(1000)
                + "'}, inputs: {a: {type: string}}}}\nnodes: [{id: a, kind: template, template: t, args: {a: "
                + "x".repeat(100_000)
                + "}}]");
    assertThat(VALIDATOR.validate(spec).findings()).singleElement().asString().contains("16 MB");
  }

  @Test
  void pinsWhatEachEnvironmentUsesAndAsksOnlyForTemplates() {
    List<String> asked = new ArrayList<>();
    Library library =
        (id, version) -> {
          asked.add(id + version);
          return new Library.Published(
              version == null ? 3 : version,
              spec("operator: EmptyOperator").without("dag_id"),
              false);
        };
    ObjectNode plain = spec(BEFORE);
    assertThat(Pins.pin(plain, library).spec()).isSameAs(plain);
    ObjectNode pinned =
        Pins.pin(
                spec(
                    """
        nodes: [{id: a, kind: template, template: x}, {id: b, kind: template, template: x}]
        environments:
          old: [{op: replace, path: /nodes/a/version, value: 1}]
          more: [{op: add, path: /nodes/c, value: {kind: template, template: y}}]
        """),
                library)
            .spec();
    assertThat(asked).containsExactly("xnull", "ynull", "x1");
    assertThat(pinned.path("templates").fieldNames())
        .toIterable()
        .containsExactly("x@1", "x@3", "y@3");
    assertThat(pinned.at("/environments/more/0/value/version").asInt()).isEqualTo(3);
    assertThat(VALIDATOR.validate(pinned).findings()).isEmpty();
    assertThat(Pins.pin(pinned, library).spec()).isEqualTo(pinned);
  }

  private static List<Finding> trial(String definition) {
    return Trial.check(
        SpecReader.read(definition).tree(), spec -> VALIDATOR.validate(spec).findings());
  }
}
