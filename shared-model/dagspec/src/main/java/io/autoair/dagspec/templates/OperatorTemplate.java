package io.autoair.dagspec.templates;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.finding.Spelling;
import io.autoair.dagspec.reading.Outgrowth;
import io.autoair.dagspec.reading.Shapes;
import io.autoair.dagspec.templates.Placeholders.Use;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A well-formed definition.
 *
 * @param locked the arguments that it lists as locked, and those that use an input
 * @param inText the inputs that some text has inside
 * @param size the characters of its arguments
 */
record OperatorTemplate(
    String operator,
    JsonNode args,
    Set<String> locked,
    Map<String, Input> inputs,
    List<Use> uses,
    Set<String> inText,
    int size) {
  private static final int MOST_CHARACTERS = 20_000;
  private static final List<String> KEYS =
      List.of("description", "operator", "args", "locked", "inputs");
  private static final Map<String, JsonNodeType> SHAPES =
      Map.of(
          "description",
          JsonNodeType.STRING,
          "operator",
          JsonNodeType.STRING,
          "args",
          JsonNodeType.OBJECT,
          "locked",
          JsonNodeType.ARRAY,
          "inputs",
          JsonNodeType.OBJECT);

  /** Null after a finding. */
  static @Nullable OperatorTemplate read(JsonNode json, SpecPath path, Findings all) {
    Findings findings = new Findings();
    OperatorTemplate template = hasShape(json, path, findings) ? parts(json, path, findings) : null;
    findings.toList().forEach(all::add);
    return findings.toList().isEmpty() ? template : null;
  }

  /** Equality for which 1 and 1.0 are one number, however each was read. */
  static boolean same(JsonNode one, JsonNode other) {
    return one.equals(
        (a, b) ->
            a.equals(b) || (a.isNumber() && b.isNumber() && a.doubleValue() == b.doubleValue())
                ? 0
                : 1,
        other);
  }

  static void requireKeys(JsonNode json, List<String> known, SpecPath path, Findings findings) {
    for (String key : (Iterable<String>) json::fieldNames) {
      if (!known.contains(key)) {
        String cause = "there is no key " + quote(key) + "; ";
        SpecPath at = path.child(key);
        findings.add(
            Spelling.nearest(key, known)
                .filter(near -> !json.has(near))
                .map(
                    near ->
                        TemplateRules.INVALID.at(
                            at,
                            cause + "did you mean '" + near + "'?",
                            PatchOperation.move(at, path.child(near))))
                .orElseGet(() -> TemplateRules.INVALID.at(at, cause + "the keys are " + known)));
      }
    }
  }

  private static boolean hasShape(JsonNode json, SpecPath path, Findings findings) {
    if (Outgrowth.of(json) != null || json.toString().length() > MOST_CHARACTERS) {
      findings.add(
          TemplateRules.INVALID.at(
              path,
              "a template has up to "
                  + MOST_CHARACTERS
                  + " characters, and nests no deeper than a spec; move long scripts to files"));
      return false;
    }
    requireKeys(json, KEYS, path, findings);
    boolean sound = true;
    for (String key : KEYS) {
      JsonNodeType wanted = Objects.requireNonNull(SHAPES.get(key));
      if ((json.hasNonNull(key) || key.equals("operator"))
          && json.path(key).getNodeType() != wanted) {
        findings.add(
            TemplateRules.INVALID.at(
                path.child(key),
                key
                    + " is "
                    + Shapes.describe(json.path(key))
                    + "; give a value of type "
                    + wanted.name().toLowerCase(Locale.ROOT)));
        sound = false;
      }
    }
    return sound;
  }

  private static OperatorTemplate parts(JsonNode json, SpecPath path, Findings findings) {
    JsonNode args = json.path("args");
    Set<String> locked = new HashSet<>();
    for (JsonNode name : json.path("locked")) {
      locked.add(name.asText());
      // With no value of its own, a task would take one from default_args.
      if (!args.hasNonNull(name.asText())) {
        findings.add(
            TemplateRules.INVALID.at(
                path.child("locked"),
                quote(name.asText()) + " is locked but has no value; give it one in args"));
      }
    }
    List<Use> uses = Placeholders.uses(args);
    Set<String> inText = new HashSet<>();
    for (Use use : uses) {
      locked.add(use.argument());
      if (use.inText()) {
        inText.add(use.input());
      }
      if (!json.path("inputs").has(use.input())) {
        findings.add(
            TemplateRules.INVALID.at(
                path.child("args").child(use.argument()),
                "there is no input " + quote(use.input()) + "; declare it in inputs"));
      }
    }
    Map<String, Input> inputs = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : json.path("inputs").properties()) {
      String name = entry.getKey();
      SpecPath at = path.child("inputs").child(name);
      Input input = Input.read(entry.getValue(), at, findings);
      if (input == null) {
        continue;
      }
      inputs.put(name, input);
      if (uses.stream().noneMatch(use -> use.input().equals(name))) {
        findings.add(
            TemplateRules.INVALID.at(
                at,
                "no argument uses this input; write {$input: %s} as a value, or {{ inputs.%s }} in a text that is not Python"
                    .formatted(name, name)));
      } else if (inText.contains(name) && !fitsText(input)) {
        findings.add(
            TemplateRules.INVALID.at(
                at,
                "a list, an object, a tag or null cannot stand inside a text; use {$input: "
                    + name
                    + "} as a whole value"));
      }
    }
    return new OperatorTemplate(
        json.path("operator").asText(),
        args,
        locked,
        inputs,
        uses,
        inText,
        args.toString().length());
  }

  private static boolean fitsText(Input input) {
    return input.type() != Input.Type.ARRAY
        && input.type() != Input.Type.OBJECT
        && !input.fallback().isNull()
        && !input.fallback().isObject();
  }

  /** The one argument that is this input and nothing more; null if it is used in another way. */
  @Nullable String argumentThatIs(String input) {
    List<Use> own = uses.stream().filter(use -> use.input().equals(input)).toList();
    String argument = own.get(0).argument();
    return own.size() == 1 && Placeholders.whole(args.path(argument)) != null ? argument : null;
  }
}
