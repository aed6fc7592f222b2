package io.autoair.dagspec.python;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.autoair.testing.RealParts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our verdicts against CPython's compiler and symbol table, on real and on damaged source. */
class AgreementWithCPythonTest {
  @Test
  void sameVerdictsAndSameFreeNames(@TempDir Path home) throws Exception {
    Path script = Path.of(getClass().getResource("verdicts.py").toURI());
    JsonNode cases =
        new ObjectMapper().readTree(RealParts.python(home, script).run().successfulOutput());
    List<String> disagreements = new ArrayList<>();
    int refused = 0;
    for (JsonNode one : cases) {
      String source = one.get("source").asText();
      try {
        Set<String> free = new TreeSet<>();
        for (Syntax name : PythonBlock.parse(source).tree().all(SyntaxKind.NAME)) {
          if (name.variable() == null && !PythonNames.isBuiltin(name.name())) {
            free.add(name.name());
          }
        }
        if (one.has("error")
            || (one.has("free") && !String.join(" ", free).equals(one.get("free").asText()))) {
          disagreements.add("accepted, with free names " + free + ": " + one);
        }
      } catch (PythonSyntaxException e) {
        refused++;
        if (!one.has("error")) {
          disagreements.add(e.getMessage() + ": " + one);
        }
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(refused).isBetween(cases.size() / 4, cases.size() * 3 / 4);
  }
}
