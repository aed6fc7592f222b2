package io.autoair.dagspec.templates;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.SpecPath;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Checks a definition before it is published, as the one task of a DAG. */
public final class Trial {
  private static final String TASK = "trial";
  private static final String NODE = SpecPath.node(TASK).toString();

  /** What a node or its DAG may yet supply. */
  private static final Set<String> LEFT_TO_THE_DAG =
      Set.of("missing-argument", "unknown-param", "template-file-not-found");

  private Trial() {}

  /** The findings' paths lie in the definition. */
  public static List<Finding> check(
      JsonNode definition, Function<JsonNode, List<Finding>> validator) {
    Findings findings = new Findings();
    OperatorTemplate template = OperatorTemplate.read(definition, SpecPath.ROOT, findings);
    if (template == null) {
      return findings.toList();
    }
    ObjectNode spec =
        JsonNodeFactory.instance
            .objectNode()
            .put("dag_id", TASK)
            .put("schedule", "@daily")
            .put("start_date", "2026-01-01");
    ObjectNode node =
        spec.putArray("nodes").addObject().put("id", TASK).put("operator", template.operator());
    node.set(
        "args",
        Placeholders.fill(
            template.args(),
            (name, inText) -> sample(Objects.requireNonNull(template.inputs().get(name)), inText)));
    for (Finding finding : validator.apply(spec)) {
      if (!LEFT_TO_THE_DAG.contains(finding.rule())) {
        findings.add(
            Origins.moved(finding, path -> place(path, template), "with sample inputs: ", null));
      }
    }
    return findings.toList();
  }

  private static Origins.Place place(String path, OperatorTemplate template) {
    String inside = path.startsWith(NODE) ? path.substring(NODE.length()) : "";
    boolean filled =
        template.uses().stream()
            .anyMatch(use -> (inside + "/").startsWith("/args/" + use.argument() + "/"));
    return new Origins.Place(inside, !filled && !inside.isEmpty());
  }

  private static JsonNode sample(Input input, boolean inText) {
    JsonNodeFactory json = JsonNodeFactory.instance;
    if (!input.fallback().isMissingNode()) {
      return input.fallback();
    }
    if (!input.choices().isEmpty()) {
      return input.choices().get(0);
    }
    return switch (input.type()) {
      case INTEGER, NUMBER -> json.numberNode(1);
      case BOOLEAN -> json.booleanNode(true);
      // No one text, list or object suits every parameter, so the value is left unknown.
      case STRING, ARRAY, OBJECT ->
          inText ? json.textNode("1") : json.objectNode().put("$expr", "vars()");
    };
  }
}
