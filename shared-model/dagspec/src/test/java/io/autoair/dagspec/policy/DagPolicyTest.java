package io.autoair.dagspec.policy;

import static io.autoair.dagspec.Specs.validate;
import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Severity;
import io.autoair.dagspec.validation.Validation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DagPolicyTest {
  private static List<String> rules(List<String> allowed, List<String> forbidden, String node) {
    DagPolicy policy = new DagPolicy(allowed, forbidden, List.of(), false, Severity.ERROR);
    return policy.enforce(validate("nodes: [{id: a, " + node + "}]"), null).findings().stream()
        .map(Finding::rule)
        .filter(rule -> rule.startsWith("policy"))
        .distinct()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "operator: BashOperator",
        "operator: airflow.providers.standard.operators.bash.BashOperator",
        "operator: ours.BashOperator",
        "operator: BranchPythonOperator",
        "kind: python, decorator: bash, code: 'def f(): return \"ls\"'",
        "kind: code, code: 'BashOperator.partial(task_id=\"b\")'",
        "kind: code, code: 'from airflow.providers.standard.operators.bash import BashOperator as B'",
        "kind: code, code: 'class Mine(BashOperator): pass'",
        "kind: code, code: 'task.bash(print)()'",
        "kind: code, code: 'from airflow.sdk import task as t; t(print)()'"
      })
  void findsAForbiddenOperatorHoweverItIsNamed(String node) {
    assertThat(rules(List.of(), List.of("BashOperator", "PythonOperator"), node))
        .contains("policy-operator");
    assertThat(rules(List.of(), List.of("EmptyOperator"), node)).doesNotContain("policy-operator");
  }

  @Test
  void allowsTheListedClassesAndTheirDecoratorsAlone() {
    List<String> allowed = List.of("PythonOperator", "ours.*");
    assertThat(rules(allowed, List.of(), "kind: python, code: 'def f(task): print(task)'"))
        .isEmpty();
    assertThat(rules(allowed, List.of(), "operator: ours.Load")).isEmpty();
    assertThat(rules(allowed, List.of(), "operator: BranchPythonOperator"))
        .containsExactly("policy-operator");
    assertThat(rules(allowed, List.of(), "operator: theirs.PythonOperator"))
        .containsExactly("policy-operator");
  }

  @Test
  void saysWhatItCannotSee() {
    assertThat(rules(List.of(), List.of("BashOperator"), "operator: ours.Load"))
        .containsExactly("policy-unchecked");
    assertThat(rules(List.of(), List.of("BashOperator"), "kind: code, code: 'print(1)'"))
        .containsExactly("policy-unchecked");
  }

  @Test
  void holdsTheEnvironmentsOwnDagToTagsOwnerAndSeverity() {
    Validation validation =
        validate(
            """
        tags: [etl, 'cost:7']
        default_args: {owner: me, retries: '2'}
        nodes: [{id: a, operator: EmptyOperator}, {id: b, operator: EmptyOperator}]
        environments:
          prod: [{op: remove, path: /tags}, {op: remove, path: /default_args/owner}]
        """);
    DagPolicy policy =
        new DagPolicy(List.of(), List.of(), List.of("etl", "cost:*"), true, Severity.ERROR);
    assertThat(policy.enforce(validation, null).valid()).isTrue();
    assertThat(policy.enforce(validation, "prod").findings())
        .map(Finding::rule)
        .containsExactly("policy-tag", "policy-tag", "policy-owner", "converted-value");
    assertThat(
            new DagPolicy(List.of(), List.of(), List.of(), false, Severity.WARNING)
                .enforce(validation, null)
                .valid())
        .isFalse();
  }
}
