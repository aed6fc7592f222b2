package io.autoair.dagspec.rules.code;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.testing.RealParts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each case has an error exactly when real Airflow fails to load its file or to run a task. */
class AgreementWithAirflowTest {
  @Test
  void errorsAreWhatAirflowFailsOn(@TempDir Path home) throws Exception {
    Path dags = Files.createDirectory(home.resolve("dags"));
    List<CodeCase> cases = CodeCase.all().stream().filter(CodeCase::runShowsIt).toList();
    for (CodeCase one : cases) {
      Files.writeString(
          dags.resolve(one.id() + ".py"),
          CodeGenerator.generate(CodeCase.validate(one.spec()).dag()));
    }
    Path results = home.resolve("results.json");
    RealParts.python(home, Path.of(getClass().getResource("run_cases.py").toURI()), results)
        .run()
        .successfulOutput();

    JsonNode failures = new ObjectMapper().readTree(results.toFile());
    List<String> disagreements = new ArrayList<>();
    for (CodeCase one : cases) {
      JsonNode failure = failures.required(one.id());
      if (failure.isNull() != CodeCase.validate(one.spec()).valid()) {
        disagreements.add(one + ": " + failure);
      }
    }
    assertThat(disagreements).isEmpty();
  }
}
