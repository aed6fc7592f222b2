package io.autoair.runtime.configuration;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.autoair.operations.Feature;
import io.autoair.testing.Project;
import io.autoair.testing.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
  @TempDir Path folder;

  @Test
  void defaultsNeedNoFile() {
    Configuration configuration = new Configuration(Map.of(), folder);
    assertThat(configuration.dagsFolder()).isEqualTo(folder.resolve("dags"));
    assertThat(configuration.home())
        .isEqualTo(Path.of(System.getProperty("user.home"), ".autoair"));
    assertThat(configuration.requireBaseEtag()).isTrue();
    assertThat(configuration.policy().allowWrites()).isTrue();
    assertThat(configuration.policy().features())
        .contains(Feature.DEPLOY, Feature.MCP, Feature.AI, Feature.KB)
        .doesNotContain(Feature.ONLINE_RESEARCH);
    assertThat(new Configuration(Map.of("AIRFLOW_HOME", "/srv/airflow"), folder).dagsFolder())
        .isEqualTo(Path.of("/srv/airflow/dags"));
  }

  @Test
  void theSecretKeyIsMadeOnceOnSqliteAndRequiredOnMongoDb() throws IOException {
    Map<String, String> laptop = Map.of("AUTOAIR_HOME", "home");
    String made = new Configuration(laptop, folder).secretKey();
    assertThat(new Configuration(laptop, folder).secretKey()).isEqualTo(made).hasSize(64);
    assertThat(Files.getPosixFilePermissions(folder.resolve("home/secret-key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));

    Files.writeString(folder.resolve("autoair.yaml"), "storage: {url: 'mongodb://127.0.0.1'}");
    assertThatThrownBy(new Configuration(laptop, folder)::secretKey)
        .hasMessageContainingAll("required", "AUTOAIR_SERVER__SECRET_KEY");
    assertThatThrownBy(
            new Configuration(Map.of("AUTOAIR_SERVER__SECRET_KEY", "x"), folder)::secretKey)
        .hasMessageContaining("under 32");
    assertThat(new Configuration(Map.of("AUTOAIR_SERVER__SECRET_KEY", made), folder).secretKey())
        .isEqualTo(made);
  }

  @Test
  void variablesWinOverDotEnvWhichWinsOverYaml() throws IOException {
    Files.writeString(
        folder.resolve("autoair.yaml"),
        "home: yaml\ndags_folder: yaml\ncatalog: {file: yaml}\nfeatures:\n  deploy: No\nstorage:\n");
    Files.writeString(
        folder.resolve(".env"),
        "# Ours\nAUTOAIR_HOME=dotenv\nAUTOAIR_DAGS_FOLDER=dotenv\nOTHER=1\n");
    Configuration configuration = new Configuration(Map.of("AUTOAIR_HOME", "variable"), folder);
    assertThat(configuration.home()).isEqualTo(folder.resolve("variable"));
    assertThat(configuration.dagsFolder()).isEqualTo(folder.resolve("dotenv"));
    assertThat(configuration.catalogFile()).contains(folder.resolve("yaml"));
    assertThat(configuration.policy().features())
        .contains(Feature.MCP)
        .doesNotContain(Feature.DEPLOY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          autoair.yaml | \uFEFFserver:\\r\\n  local_token: 0123\\r\\n | 0123
          autoair.yaml | server.local_token: 1e3                       | 1e3
          .env | \uFEFFAUTOAIR_SERVER__LOCAL_TOKEN=abc\\r\\n           | abc
          .env | AUTOAIR_SERVER__LOCAL_TOKEN="a#b" # why               | a#b
          .env | AUTOAIR_SERVER__LOCAL_TOKEN='abc'                     | abc
          .env | export AUTOAIR_SERVER__LOCAL_TOKEN=abc                | abc
          .env | OTHERS_LINE\\nKEY="a\\nb"\\nAUTOAIR_SERVER__LOCAL_TOKEN=x | x
          """)
  void aValueIsReadAsWritten(String file, String text, String token) throws IOException {
    Files.writeString(folder.resolve(file), text.translateEscapes());
    assertThat(new Configuration(Map.of(), folder).localToken()).contains(token);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          autoair.yaml | storage: {require_base_etga: false} | did you mean 'storage.require_base_etag'?
          autoair.yaml | allow_writes: false                 | did you mean 'ai.mcp.allow_writes'?
          autoair.yaml | features: {deploy: perhaps}         | features.deploy is 'perhaps'; use true or false
          autoair.yaml | features: false                     | features must be a map
          autoair.yaml | home: [a, b]                        | home takes one value
          autoair.yaml | home: a\\nhome: b                   | duplicate key home
          autoair.yaml | home: [a                            | line 1
          autoair.yaml | &loop {ai: *loop}                   | no setting is named 'ai.ai
          .env         | AUTOAIR_FEATURES__DEPOLY=false      | did you mean 'AUTOAIR_FEATURES__DEPLOY'?
          .env         | AUTOAIR_AI__MCP__ALLOW_WRITES false | line 1
          """)
  void aMistakeStopsStartUpAndNamesItsFile(String file, String text, String message)
      throws IOException {
    Files.writeString(folder.resolve(file), text.translateEscapes());
    assertThatThrownBy(() -> new Configuration(Map.of(), folder))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll(file, message);
  }

  @Test
  void anUnknownVariableOfOneLevelIsOnlyAWarning() {
    Map<String, String> variables =
        Map.of("AUTOAIR_DAG_FOLDER", "x", "AUTOAIR_PORT", "tcp://service:80");
    assertThat(new Configuration(variables, folder).warnings())
        .hasSize(2)
        .first()
        .asString()
        .contains("did you mean 'AUTOAIR_DAGS_FOLDER'?");
  }

  @Test
  void theManualIsCurrent() {
    String rows =
        Settings.all().stream()
            .map(
                setting ->
                    "| `%s` | `%s` | %s | %s | %s |\n"
                        .formatted(
                            setting.key(),
                            setting.variable(),
                            setting.type().name().toLowerCase(Locale.ROOT),
                            setting.fallback(),
                            setting.description()))
            .collect(joining());
    Snapshot.check(
        Project.root().resolve("docs/configuration.md"),
        """
        # Configuration

        <!-- Generated from the table of settings by ConfigurationTest. -->

        Variables win over `.env`, which wins over `autoair.yaml`. Both files are read from the
        working directory, where relative paths start too. An empty value counts as unset.

        ```yaml
        dags_folder: ~/airflow/dags
        ai:
          mcp:
            allow_writes: false
        ```

        An unknown key or a bad value stops start-up and names the nearest key. An unknown
        `AUTOAIR_` variable without `__` is only a warning, since Kubernetes injects such names.

        | Key | Variable | Type | Default | Meaning |
        |---|---|---|---|---|
        """
            + rows);
  }
}
