package io.autoair.dagspec.rules.code;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.catalog.PackagedText;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.validation.Validation;
import io.autoair.dagspec.validation.Validator;
import java.util.ArrayList;
import java.util.List;

/**
 * One spec from the files beside this class. Its first line is its title; each {@code #>} line is a
 * finding that it must get, as severity, rule and part of the message; a {@code #!} line says why a
 * run in Airflow cannot confirm it.
 */
record CodeCase(String id, String text) {
  static List<CodeCase> all() {
    List<CodeCase> cases = new ArrayList<>();
    for (String family :
        List.of("names", "libraries", "signatures", "context", "results", "code-nodes")) {
      for (String text :
          PackagedText.of(CodeCase.class, family + ".yaml").split("(?m)^---\n", -1)) {
        cases.add(new CodeCase("case_" + cases.size(), text));
      }
    }
    return cases;
  }

  static Validation validate(JsonNode spec) {
    return new Validator(Catalog.bundled()).validate(spec);
  }

  ObjectNode spec() throws Exception {
    return SpecReader.read("dag_id: " + id + "\n" + text).tree();
  }

  List<String> expected() {
    return text.lines()
        .filter(line -> line.startsWith("#> "))
        .map(line -> line.substring(3))
        .toList();
  }

  boolean runShowsIt() {
    return !text.contains("\n#! ");
  }

  @Override
  public String toString() {
    return text.substring(2, text.indexOf('\n'));
  }
}
