package io.autoair.dagspec.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.dagspec.validation.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpecSchemaTest {
  private final Schema schema =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
          .getSchema(SpecSchema.json());

  @Test
  void listsExactlyTheKeysThatValidationKnows() {
    JsonNode json = SpecSchema.json();
    Set<String> top = new HashSet<>(Vocabulary.topKeys());
    top.addAll(Catalog.bundled().dag().parameters().keySet());

    assertThat(json.get("properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(top);
    assertThat(json.at("/$defs/node/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(Vocabulary.nodeKeys());
    assertThat(json.at("/$defs/tag/properties").fieldNames())
        .toIterable()
        .filteredOn(key -> key.startsWith("$"))
        .containsExactlyInAnyOrderElementsOf(Vocabulary.tags());
  }

  @Test
  void acceptsTheSamples() throws IOException {
    try (Stream<Path> samples = Files.list(Path.of("src/test/resources/generation"))) {
      for (Path sample : samples.toList()) {
        assertThat(schema.validate(SpecReader.read(Files.readString(sample)).tree()))
            .as("%s", sample)
            .isEmpty();
      }
    }
  }

  @Test
  void theExampleOfEachKindIsValid() {
    for (NodeKinds.Kind kind : NodeKinds.all()) {
      JsonNode spec =
          SpecReader.read(
                  """
                  dag_id: d
                  templates:
                    refresh_table@1:
                      operator: BashOperator
                      args: {bash_command: "refresh {{ inputs.table }}"}
                      inputs: {table: {type: string}}
                  nodes:
                  """
                      + kind.example())
              .tree();
      assertThat(schema.validate(spec)).isEmpty();
      assertThat(new Validator(Catalog.bundled()).validate(spec).findings()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{nodes: []}",
        "{dag_id: d, schedule_interval: x}",
        "{dag_id: d, catchup: maybe}",
        "{dag_id: d, nodes: [{id: a}]}",
        "{dag_id: d, nodes: [{id: a, kind: python}]}",
        "{dag_id: d, nodes: [{id: a, operator: X, args: {b: {$outpt: c}}}]}"
      })
  void refusesWhatAnEditorShouldMark(String spec) {
    assertThat(schema.validate(SpecReader.read(spec).tree())).isNotEmpty();
  }
}
