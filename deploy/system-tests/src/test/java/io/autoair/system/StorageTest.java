package io.autoair.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import io.autoair.testing.Command;
import io.autoair.testing.LocalMongod;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stores and the memories in them, through the packaged product. */
class StorageTest {
  private static final String NOTE = "{\"text\": \"warehouse loads use snowflake_prod\"}";

  @TempDir Path folder;

  @Test
  void aLaptopsMemoriesMoveToMongoDbAndIntoABackup() {
    Path classes = folder.resolve("classes.log");
    new AutoAir(folder)
        .with("JAVA_OPTS", "-Xlog:class+load:file=" + classes)
        .command("call", "remember", NOTE)
        .run()
        .successfulOutput();
    assertThat(contentOf(classes.toFile()))
        .contains("org.sqlite.")
        .doesNotContain("com.mongodb.", "org.bson.");

    AutoAir moved =
        new AutoAir(folder).with("AUTOAIR_STORAGE__URL", LocalMongod.shared().newDatabaseUrl());
    Command.Result copy = moved.command("store", "copy", "home", "storage.url").run();
    assertThat(copy)
        .isEqualTo(
            new Command.Result(
                0,
                "ai_memories: 1 copied, 0 replaced, 0 already there\naudit: 1 copied, 0 replaced, 0 already there\n",
                ""));
    moved.command("store", "copy", "storage.url", "backup/").run().successfulOutput();
    try (Agent agent = moved.stdio()) {
      JsonNode memory = agent.call("list_memories", Map.of()).at("/items/0");
      assertThat(memory.path("text").asText()).contains("snowflake_prod");
      agent.call("remember", Map.of("text", "use UTC"));
      agent.call("forget", Map.of("id", memory.path("id").asText()));
    }

    Command.Result restore = moved.command("store", "copy", "backup", "storage.url").run();
    assertThat(restore.exitCode()).isEqualTo(1);
    assertThat(restore.out()).startsWith("differs: ai_memories user/");
    assertThat(restore.err()).contains("nothing was copied", "--overwrite");
    moved.with("AUTOAIR_AI__MEMORY_URL", "backup");
    assertThat(moved.command("call", "list_memories").run().successfulOutput())
        .contains("snowflake_prod")
        .doesNotContain("use UTC");

    Command.Result serve = moved.command("serve", "--port", "0").run();
    assertThat(serve.exitCode()).isEqualTo(2);
    assertThat(serve.err()).contains("AUTOAIR_SERVER__SECRET_KEY");
  }

  @Test
  void aMistypedSourceIsNoBackup() {
    for (String source : new String[] {"missing.db", LocalMongod.shared().newDatabaseUrl()}) {
      Command.Result result = new AutoAir(folder).command("store", "copy", source, "new.db").run();
      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.err()).containsPattern("check (the|its) path");
    }
    assertThat(folder.resolve("missing.db")).doesNotExist();
  }
}
