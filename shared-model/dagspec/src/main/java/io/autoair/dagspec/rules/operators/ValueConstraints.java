package io.autoair.dagspec.rules.operators;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Constraints on one argument alone. */
final class ValueConstraints {
  private ValueConstraints() {}

  static void atLeast(Call call, Argument argument, List<String> least) {
    Double number = Literals.number(argument);
    if (number != null && number < Integer.parseInt(least.get(0))) {
      call.refuse(
          argument.path(),
          quote(argument.name()) + " is too small; give " + least.get(0) + " or more");
    }
  }

  static void notEmpty(Call call, Argument argument, List<String> none) {
    Value value = argument.value();
    if ((value instanceof Value.Text text && text.value().isEmpty())
        || (value instanceof Value.Items list && list.items().isEmpty())
        || (value instanceof Value.Entries map && map.entries().isEmpty())) {
      call.refuse(argument.path(), quote(argument.name()) + " cannot be empty; fill it in");
    }
  }

  static void noRepeats(Call call, Argument argument, List<String> none) {
    Set<String> seen = new HashSet<>();
    for (Literals.Word word : Literals.words(argument)) {
      if (!seen.add(word.text())) {
        call.refuse(
            word.path(),
            quote(word.text()) + " is listed twice; remove one",
            PatchOperation.remove(word.path()));
        return; // A second removal's index would be stale after the first.
      }
    }
  }

  static void without(Call call, Argument argument, List<String> part) {
    String text = Literals.text(argument);
    if (text != null && text.contains(part.get(0))) {
      call.refuse(
          argument.path(),
          quote(argument.name()) + " may not contain " + quote(part.get(0)) + "; remove it");
    }
  }

  static void reservedKey(Call call, Argument argument, List<String> key) {
    reserved(call, argument.entries().get(key.get(0)));
  }

  /** A task's params include the DAG's. */
  static void reservedParam(Call call, Argument params, List<String> key) {
    if (call.task() != null) {
      reserved(call, call.dag().params(call.task()).get(key.get(0)));
    }
  }

  private static void reserved(Call call, @Nullable Argument entry) {
    if (entry != null) {
      call.refuse(
          entry.path(),
          "Airflow keeps the name " + quote(entry.name()) + " for itself here; use another");
    }
  }

  static void unsupported(Call call, Argument argument, List<String> none) {
    if (call.isSet(argument.name())) {
      call.refuse(
          argument.path(),
          "Airflow 3.1 does not support " + quote(argument.name()) + "; remove it",
          PatchOperation.remove(argument.path()));
    }
  }

  static void jsonText(Call call, Argument argument, List<String> none) {
    String text = Literals.finalText(argument);
    if (text != null && !text.isEmpty() && !PythonJson.isObject(text)) {
      call.refuse(
          argument.path(),
          "the text of " + quote(argument.name()) + " is not a JSON object; give an object");
    }
  }

  static void plainJson(Call call, Argument argument, List<String> none) {
    argument.walk(
        (value, path) -> {
          if (value instanceof Value.Moment
              || value instanceof Value.Span
              || value instanceof Value.Asset
              || value instanceof Value.Function) {
            call.refuse(
                path, quote(argument.name()) + " holds only plain JSON; write this as text");
          }
        });
  }

  /** Every date that is understood has become one already; Airflow may still guess at the rest. */
  static void dateText(Call call, Argument argument, List<String> none) {
    String text = Literals.finalText(argument);
    if (text != null) {
      call.warn(
          argument.path(),
          "the task fails unless it can read "
              + quote(text)
              + " as a date; write one such as 2026-01-31 06:00");
    }
  }

  private static final class PythonJson {
    private static final ObjectMapper READER =
        JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    static boolean isObject(String text) {
      try {
        JsonNode json = READER.readTree(text);
        return json.isObject() || json.isNull();
      } catch (JsonProcessingException e) {
        return false;
      }
    }
  }
}
