package io.autoair.operations.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.jackson.JacksonModule;
import com.github.victools.jsonschema.module.jackson.JacksonOption;
import io.autoair.operations.Doc;
import io.autoair.operations.Json;
import io.autoair.operations.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * JSON Schemas of the operations' records. They are inlined and every property has a type, since
 * some clients drop a whole server for one {@code $ref} or untyped parameter. For one thread.
 */
public final class Schemas {
  private static final List<String> ANY =
      List.of("object", "array", "string", "number", "boolean", "null");

  private final SchemaGenerator generator;

  public Schemas() {
    SchemaGeneratorConfigBuilder config =
        new SchemaGeneratorConfigBuilder(
                Json.MAPPER.copy(), SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
            .with(Option.INLINE_ALL_SCHEMAS, Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES)
            .without(Option.SCHEMA_VERSION_INDICATOR)
            .with(
                new JacksonModule(
                    JacksonOption.FLATTENED_ENUMS_FROM_JSONVALUE,
                    JacksonOption.FLATTENED_ENUMS_FROM_JSONPROPERTY));
    config
        .forTypesInGeneral()
        .withPropertySorter((unusedFirst, unusedSecond) -> 0) // As declared.
        .withCustomDefinitionProvider((type, context) -> tree(type.getErasedType()));
    config
        .forFields()
        .withPropertyNameOverrideResolver(field -> RecordShape.nameOf(field.getDeclaredName()))
        .withDescriptionResolver(Schemas::description)
        .withRequiredCheck(Schemas::required);
    generator = new SchemaGenerator(config.build());
  }

  public ObjectNode input(Operation<?, ?> operation) {
    ObjectNode schema = generator.generateSchema(operation.input());
    ObjectNode properties = schema.withObjectProperty("properties");
    RecordShape.of(operation.input())
        .fields()
        .forEach(
            (name, field) -> {
              if (field.type() == JsonNode.class && properties.get(name) instanceof ObjectNode it) {
                it.putArray("type").add("object").add("string");
              }
            });
    return schema;
  }

  public ObjectNode output(Operation<?, ?> operation) {
    return operation.item() == null
        ? generator.generateSchema(operation.output())
        : generator.generateSchema(operation.output(), operation.item());
  }

  private static @Nullable CustomDefinition tree(Class<?> type) {
    if (!JsonNode.class.isAssignableFrom(type)) {
      return null;
    }
    ObjectNode schema = Json.MAPPER.createObjectNode();
    if (type == ObjectNode.class) {
      schema.put("type", "object");
    } else {
      ArrayNode types = schema.putArray("type");
      ANY.forEach(types::add);
    }
    return new CustomDefinition(schema, true);
  }

  private static @Nullable String description(FieldScope field) {
    Doc doc = field.getAnnotation(Doc.class);
    return doc == null || field.isFakeContainerItemScope() ? null : doc.value();
  }

  private static boolean required(FieldScope field) {
    Class<?> owner = field.getDeclaringType().getErasedType();
    RecordShape.Field component =
        owner.isRecord()
            ? RecordShape.of(owner).fields().get(RecordShape.nameOf(field.getDeclaredName()))
            : null;
    return component != null && component.required();
  }
}
