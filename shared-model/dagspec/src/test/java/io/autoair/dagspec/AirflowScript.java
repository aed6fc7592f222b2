package io.autoair.dagspec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.autoair.testing.RealParts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** Asks real Airflow: a script beside a test reads JSON and writes JSON to the file it is given. */
public final class AirflowScript {
  private static final ObjectMapper JSON = new ObjectMapper();

  private AirflowScript() {}

  public static JsonNode answer(Class<?> test, String script, Path home, Object question)
      throws IOException {
    Path answer = home.resolve("answer.json");
    RealParts.python(home, resource(test, script), answer)
        .input(JSON.writeValueAsString(question))
        .run()
        .successfulOutput();
    return JSON.readTree(answer.toFile());
  }

  public static Path resource(Class<?> test, String name) {
    return Path.of(URI.create(test.getResource(name).toString()));
  }
}
