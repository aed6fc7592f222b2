package io.autoair.dagspec.jinja;

import static org.assertj.core.api.Assertions.assertThat;

import io.autoair.dagspec.jinja.Template.Absence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {{ params.a }}                                          => FAILS
          {{ params['a'] | upper | default('x') }}                => FAILS
          {{ params.a.b | default('x') }}                         => FAILS
          {% if params.a %}{% endif %}                            => FAILS
          {{ params.a | default('x') }}                           => HANDLED
          {{ params.a if params.a is defined else 1 }}            => HANDLED
          {% if 'a' in params %}{{ params.a }}{% endif %}         => HANDLED
          {% if params.get('a') %}{{ params['a'].b }}{% endif %}  => HANDLED
          {% if params.b is defined %}{{ params.a }}{% endif %}   => MAY_FAIL
          {{ ds or params.a }}                                    => MAY_FAIL
          {% set x = params.a %}                                  => MAY_FAIL
          """)
  void knowsWhetherAMissingValueFails(String source, Absence expected) {
    Template template = Template.read(source);
    Reference use =
        template.references().stream()
            .filter(each -> each.chain().size() > 1 && each.dotted(1).equals("params.a"))
            .findFirst()
            .orElseThrow();
    assertThat(template.absence(use, 1)).isEqualTo(expected);
  }

  @Test
  void namesEndWithTheirScope() {
    Template template =
        Template.read("{{ b }}{% set b = 1 %}{% for a in b %}{{ a }}{% endfor %}{{ a }}{{ loop }}");
    assertThat(template.references())
        .extracting(reference -> reference.variable().text())
        .containsExactly("b", "a", "loop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {{ ds }                             => close it with }}
          {{ ds                               => end it with }}
          {% if a %}x                         => add {% endif %}
          {% if a %}{% elseif b %}{% endif %} => did you mean
          {% for a in b %}{% endif %}         => ends with 'endfor'
          {{ a && b }}                        => write 'and'
          {{ 'C:\\users' }}                   => double the backslash
          """)
  void errorsGiveLineAndFix(String broken, String fix) {
    String source = "one\r\ntwo {{ ds }}\n" + broken;
    SyntaxError error = Template.read(source).error();
    assertThat(error.message()).contains(fix);
    assertThat(Template.line(source, error.offset())).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "[", "f(", "a[", "a is b [", "1 %}{% if ", "1 %}{% set (("})
  void deepNestingIsRefused(String opener) {
    String source = "{% if " + opener.repeat(50_000);
    assertThat(Template.read(source).error()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"not ", "-", "a if b else ", "a ~ ", "1_", "a.", "a | "})
  void longChainsNeedNoStack(String link) {
    String last = link.equals("1_") ? "1" : "a";
    assertThat(Template.read("{{ " + link.repeat(50_000) + last + " }}").error()).isNull();
  }

  @Test
  void renameRewritesOnlyThisDagsTaskIds() {
    String template =
        """
        a {{ ti.xcom_pull('%1$s', key='a') }} {{ ti.xcom_pull(task_ids=["%1$s", 'ab']) }}
        {{ task_instance.xcom_pull(key=ti.xcom_pull('%1$s'), task_ids='%1$s', dag_id=dag.dag_id) }}
        {{ ti.xcom_pull('a', 'other') }} {{ ti.xcom_pull('a' ~ n) }} {# ti.xcom_pull('a') #}
        """;
    assertThat(XcomReferences.rename(template.formatted("a"), "a", "load.rows"))
        .isEqualTo(template.formatted("load.rows"));
  }

  @Test
  void renameLeavesABrokenTemplate() {
    String broken = "{{ ti.xcom_pull('a') }} {{";
    assertThat(XcomReferences.rename(broken, "a", "b")).isEqualTo(broken);
  }
}
