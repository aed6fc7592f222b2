package io.autoair.dagspec.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PythonExpressionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"a.b", "(1, 2)", "lambda x, y: x", "'#'", "f(\n    1,  # one\n)", "a if b else c"})
  void safeTextStaysAsWritten(String source) throws Exception {
    assertThat(PythonExpression.parse(" " + source.replace("\n", "\n ") + "\n").source())
        .isEqualTo(source);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1, 2",
        "1,",
        "1 \\",
        "(1), (2)",
        "x for x in y",
        "x := 1",
        "1 # note",
        "# note\n1",
        "1\n# note",
        "a\n+ b",
        "1, # note",
        "(1)  # note",
        "'''a\nb''' # c"
      })
  void otherTextStillFillsExactlyOnePlace(String source) throws Exception {
    String safe = PythonExpression.parse(source).source();
    Syntax call = PythonExpression.parse("f(k=" + safe + ", last=[" + safe + ", 0])").value();
    assertThat(call.children()).map(Syntax::name).containsExactly("f", "k", "last");
    assertThat(call.last().child(0).size()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# note",
        "1), evil(",
        "1) + (2",
        "1] + [2",
        "*a",
        "a=1",
        "import os",
        "1; 2",
        "yield",
        "await x"
      })
  void whatCouldLeaveItsPlaceIsRefused(String source) {
    assertThatThrownBy(() -> PythonExpression.parse(source))
        .isInstanceOf(PythonSyntaxException.class);
  }

  @Test
  void namesOfLambdasAndComprehensionsAreNotFree() throws Exception {
    assertThat(PythonExpression.parse("[(lambda a, b=c: a + d)(x) for x in x]").freeNames())
        .containsExactly("x", "c", "d");
    assertThat(PythonExpression.parse("alerts.notify").isDottedName()).isTrue();
    assertThat(PythonExpression.parse("alerts().notify").isDottedName()).isFalse();
  }
}
