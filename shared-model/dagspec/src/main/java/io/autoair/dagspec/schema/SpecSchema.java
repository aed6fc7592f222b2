package io.autoair.dagspec.schema;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * The JSON Schema of DagSpec v1. It describes the format; operators' arguments are the catalog's.
 */
public final class SpecSchema {
  private static final ObjectNode SCHEMA = load();

  private SpecSchema() {}

  public static ObjectNode json() {
    return SCHEMA.deepCopy();
  }

  private static ObjectNode load() {
    try (InputStream in = SpecSchema.class.getResourceAsStream("dagspec.schema.json")) {
      return (ObjectNode) new ObjectMapper().readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
