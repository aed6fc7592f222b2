package io.autoair.dagspec.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PythonFunctionTest {
  private static final String CLEAN = "def load(rows):\n    if rows:\n        return 1";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFdef load(rows):\r\n    if rows:\r\n        return 1\r\n",
        "def load(rows):\n\tif rows:\n\t\treturn 1\n\n",
        "\n      def load(rows):\n          if rows:\n              return 1\n   ",
        "\tdef load(rows):\n\t\tif rows:\n\t\t\treturn 1"
      })
  void layoutDoesNotChangeTheResult(String source) throws Exception {
    assertThat(PythonFunction.parse(source).source()).isEqualTo(CLEAN);
  }

  @Test
  void indentationInsideStringsIsKept() throws Exception {
    PythonFunction function =
        PythonFunction.parse("\tdef f():\n\t\treturn '''a\n\t\tb\n  ''', f'''{1}\n\tc'''");
    assertThat(function.indented("f", 2))
        .isEqualTo("  def f():\n      return '''a\n\t\tb\n  ''', f'''{1}\n\tc'''");
  }

  @Test
  void tabsAndSpacesWhoseMeaningDependsOnTheWidthAreRefused() {
    assertThatThrownBy(() -> PythonFunction.parse("def f():\n\tx = 1\n        return x"))
        .hasMessageContaining("tabs and spaces");
  }

  @Test
  void leadingImportsAreHoisted() throws Exception {
    PythonFunction function =
        PythonFunction.parse(
            "import os.path, json as j\nfrom math import pi\n\ndef f(x):\n    return j.dumps(len(x) * pi * LIMIT)");
    assertThat(function.imports())
        .containsExactly(
            new Import("os.path", null, null),
            new Import("json", null, "j"),
            new Import("math", "pi", null));
    assertThat(function.source()).startsWith("def f(x):");
    assertThat(function.freeNames()).containsExactly("j", "len", "pi", "LIMIT");
  }

  @Test
  void renamingReachesRecursionAndNothingElse() throws Exception {
    PythonFunction function =
        PythonFunction.parse(
            "import os\ndef größe(n):\n    return '😀 größe', größe(n.größe), f'{größe(1)}', lambda größe: größe");
    assertThat(function.sourceNamed("size"))
        .isEqualTo(
            "def size(n):\n    return '😀 größe', size(n.größe), f'{size(1)}', lambda größe: größe");
    assertThat(function.canBeNamed("size")).isTrue();
    assertThat(function.canBeNamed("n")).isFalse();
    assertThat(function.canBeNamed("os")).isFalse();
  }

  @Test
  void parametersHaveKindsAndDefaults() throws Exception {
    assertThat(PythonFunction.parse("def f(a, /, b=1, *c, d, e=2, **g): pass").parameters())
        .map(parameter -> parameter.name() + " " + parameter.kind() + " " + parameter.hasDefault())
        .containsExactly(
            "a POSITIONAL_ONLY false",
            "b POSITIONAL_OR_KEYWORD true",
            "c VAR_POSITIONAL false",
            "d KEYWORD_ONLY false",
            "e KEYWORD_ONLY true",
            "g VAR_KEYWORD false");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      def f(x: list[int] = (), y=LIMIT) -> dict: run() | false
      @cache\\ndef f(): pass                            | true
      def f(x=now()): pass                             | true
      def f(*x: run()): pass                           | true
      def f() -> run(): pass                           | true
      def f(x=(DAG := print)): pass                    | true
      """)
  void knowsWhetherDefiningItRunsCode(String source, boolean runs) throws Exception {
    assertThat(PythonFunction.parse(source.replace("\\n", "\n")).runsAtParseTime()).isEqualTo(runs);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      print(1)                       | 1 | inside 'def name():'
      lambda: 1                      | 1 | $expr
      def f(): pass\\nf()             | 2 | Airflow calls the function
      import os\\nX = 1\\ndef f(): pass | 2 | preamble
      def f(): pass\\ndef g(): pass   | 2 | preamble
      def f():\\n\\n    x = (1,        | 3 | never closed
      """)
  void mistakesHaveALineAndAFix(String source, int line, String advice) {
    assertThatThrownBy(() -> PythonFunction.parse(source.replace("\\n", "\n")))
        .hasMessageContaining(advice)
        .isInstanceOfSatisfying(
            PythonSyntaxException.class, error -> assertThat(error.line()).isEqualTo(line));
  }
}
