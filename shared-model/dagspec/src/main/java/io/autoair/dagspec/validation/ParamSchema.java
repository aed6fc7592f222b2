package io.autoair.dagspec.validation;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.Error;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.format.Format;
import com.networknt.schema.keyword.AnnotationKeyword;
import com.networknt.schema.regex.RegularExpression;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** JSON Schema as Airflow applies it to a {@code Param}. */
public final class ParamSchema {
  /** The formats that Python's checker knows with Airflow's own dependencies alone. */
  private static final Set<String> CHECKED_FORMATS = Set.of("date", "ipv4", "ipv6", "uuid");

  private static final Set<String> REFERENCES = Set.of("$ref", "$dynamicRef", "$schema", "$id");

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDialect(
          Dialect.builder(Dialects.getDraft202012())
              .formats(formats -> formats.keySet().retainAll(CHECKED_FORMATS))
              // Airflow's form keys, such as section, would each be logged as a warning.
              .unknownKeywordFactory((keyword, context) -> new AnnotationKeyword(keyword))
              .format(new Loose("email", "(?s).*@.*"))
              .format(new Loose("idn-email", "(?s).*@.*"))
              .format(new Loose("time", "([01]?\\d|2[0-3]):[0-5]?\\d:([0-5]?\\d|6[01])"))
              .build(),
          builder ->
              builder.schemaRegistryConfig(
                  SchemaRegistryConfig.builder()
                      .locale(Locale.ENGLISH)
                      .formatAssertionsEnabled(true)
                      .regularExpressionFactory(ParamSchema::pattern)
                      .build()));

  private static final Schema META =
      REGISTRY.getSchema(SchemaLocation.of(Dialects.getDraft202012().getId()));

  /** A format that Python checks less strictly than the standard does. */
  private record Loose(String name, String regex) implements Format {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean matches(ExecutionContext context, String value) {
      return Pattern.matches(regex, value);
    }
  }

  private ParamSchema() {}

  /** Why the schema is not one; null when it is. */
  static @Nullable String fault(JsonNode schema) {
    for (JsonNode pattern : schema.findValues("pattern")) {
      try {
        Pattern.compile(pattern.asText());
      } catch (PatternSyntaxException e) {
        if (e.getDescription().startsWith("missing")) {
          return "its pattern has an error (" + e.getDescription() + ")";
        }
      }
    }
    return first(META.validate(schema));
  }

  /** Why the value does not fit; null when it does, or when that cannot be told here. */
  public static @Nullable String violation(JsonNode schema, JsonNode value) {
    // A reference may name another document, or itself. Neither is followed.
    if (REFERENCES.stream().anyMatch(key -> schema.findValue(key) != null)) {
      return null;
    }
    try {
      return first(REGISTRY.getSchema(schema).validate(value));
    } catch (SchemaException | PatternSyntaxException e) {
      return null;
    }
  }

  /** RE2 takes linear time, whatever the pattern. It throws for what it lacks, as look-ahead. */
  private static RegularExpression pattern(String regex) {
    Pattern pattern = Pattern.compile(regex);
    boolean unicodeAware = regex.matches("(?s).*\\\\[wWdDsSbB].*");
    return text ->
        pattern.matcher(text).find()
            || (unicodeAware && text.chars().anyMatch(letter -> letter > 127));
  }

  private static @Nullable String first(List<Error> errors) {
    if (errors.isEmpty()) {
      return null;
    }
    String place = errors.get(0).getInstanceLocation().toString();
    return (place.isEmpty() ? "it" : place.substring(1)) + " " + errors.get(0).getMessage();
  }
}
