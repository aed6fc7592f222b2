package io.autoair.ai.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.generation.CodeGenerator;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.validation.Validation;
import io.autoair.dagspec.validation.Validator;
import io.autoair.operations.Json;
import io.autoair.testing.Project;
import io.autoair.testing.RealParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuidesTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```yaml\n(.*?)```");
  private static final String LOAD =
      """
      import json, sys
      from airflow.models.dagbag import DagBag
      bag = DagBag(sys.argv[1])
      with open(sys.argv[2], "w") as out:
          json.dump({"dags": list(bag.dags), "errors": bag.import_errors}, out)
      """;

  private static List<String> examples() {
    return BundledArticles.GUIDES.stream()
        .sorted()
        .flatMap(name -> EXAMPLE.matcher(BundledArticles.ALL.get(name).text()).results())
        .map(example -> example.group(1))
        .toList();
  }

  private static Validation validate(String spec) {
    return new Validator(Catalog.bundled()).validate(SpecReader.read(spec).tree());
  }

  @Test
  void noExampleHasAFinding() {
    assertThat(examples())
        .isNotEmpty()
        .allSatisfy(example -> assertThat(validate(example).findings()).isEmpty());
  }

  @Test
  void airflowLoadsEveryExample(@TempDir Path home) throws IOException {
    Path dags = Files.createDirectory(home.resolve("dags"));
    List<String> examples = examples();
    for (int i = 0; i < examples.size(); i++) {
      Files.writeString(
          dags.resolve("example_" + i + ".py"),
          CodeGenerator.generate(validate(examples.get(i)).dag()));
    }
    Path answer = home.resolve("answer.json");

    RealParts.python(home, "-c", LOAD, dags, answer).run().successfulOutput();

    JsonNode loaded = Json.MAPPER.readTree(answer.toFile());
    assertThat(loaded.get("errors")).isEmpty();
    assertThat(loaded.get("dags")).hasSameSizeAs(examples);
  }

  @Test
  void everyPageOfTheManualIsBundledUnderANameOfItsOwn() throws IOException {
    try (Stream<Path> files = Files.walk(Project.root().resolve("docs"))) {
      List<String> pages =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".md"))
              .map(name -> name.replace(".md", ""))
              .toList();

      assertThat(pages).doesNotHaveDuplicates().isSubsetOf(BundledArticles.ALL.keySet());
    }
  }
}
