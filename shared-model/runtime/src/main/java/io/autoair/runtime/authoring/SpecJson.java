package io.autoair.runtime.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.operations.Json;
import io.autoair.operations.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;

/** A spec as it is stored: JSON that {@link SpecReader} reads back. */
public final class SpecJson {
  private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
  private static final ObjectWriter COMPACT =
      Json.MAPPER.writer().with(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8);
  private static final ObjectWriter INDENTED =
      COMPACT.with(
          new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                      .withObjectEmptySeparator("")
                      .withArrayEmptySeparator(""))
              .withObjectIndenter(INDENT)
              .withArrayIndenter(INDENT));

  private SpecJson() {}

  /** One line. */
  public static String compact(ObjectNode spec) {
    byte[] json = write(COMPACT, spec);
    if (json.length >= SpecReader.MAX_BYTES) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE,
          "the spec is over the limit of " + (SpecReader.MAX_BYTES >> 20) + " MB",
          "split it into several DAGs, or keep large files outside it");
    }
    return new String(json, UTF_8);
  }

  /** A file for people and for git: indented, unless that would take it past the limit. */
  public static String file(ObjectNode spec) {
    byte[] json = write(INDENTED, spec);
    return (json.length < SpecReader.MAX_BYTES ? new String(json, UTF_8) : compact(spec)) + "\n";
  }

  private static byte[] write(ObjectWriter writer, ObjectNode spec) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator generator = new Floats(writer.createGenerator(out))) {
      Json.MAPPER.writeTree(generator, spec);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** YAML's 1.5e1 is a float, which written as the decimal 15 would read back as an integer. */
  private static final class Floats extends JsonGeneratorDelegate {
    Floats(JsonGenerator generator) {
      super(generator, false);
    }

    @Override
    public void writeNumber(BigDecimal number) throws IOException {
      writeNumber(number.doubleValue());
    }
  }
}
