package io.autoair.operations.dispatch;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import io.autoair.operations.Doc;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record as callers see it: its components by their snake_case names. */
final class RecordShape {
  /** One component. */
  record Field(Type type, boolean required, @Nullable Doc doc) {}

  private static final ClassValue<RecordShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
          return new RecordShape(type);
        }
      };

  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Map<String, Method> accessors = new HashMap<>();
  private final Constructor<?> constructor;

  private RecordShape(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    for (RecordComponent component : components) {
      boolean optional =
          component.getType() == boolean.class
              || component.getAnnotatedType().isAnnotationPresent(Nullable.class);
      JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
      String name =
          renamed == null
              ? new SnakeCaseStrategy().translate(component.getName())
              : renamed.value();
      accessors.put(name, component.getAccessor());
      fields.put(
          name,
          new Field(component.getGenericType(), !optional, component.getAnnotation(Doc.class)));
    }
    try {
      constructor =
          type.getDeclaredConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  static RecordShape of(Class<?> type) {
    return SHAPES.get(type);
  }

  Map<String, Field> fields() {
    return fields;
  }

  /** Null too when the record has no such component. */
  @Nullable Object value(Record record, String name) {
    Method accessor = accessors.get(name);
    try {
      return accessor != null && accessor.trySetAccessible() ? accessor.invoke(record) : null;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls the record's constructor, which may refuse the values. */
  Object create(@Nullable Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
