package io.autoair.dagspec.validation;

import static io.autoair.dagspec.finding.Severity.ERROR;
import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.model.Argument;
import io.autoair.dagspec.model.Check;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.model.PlainData;
import io.autoair.dagspec.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Each param has a sound schema, and a default that a scheduled run can use. */
final class ParamCheck implements Check {
  private static final Rule SCHEMA =
      new Rule("invalid-param-schema", ERROR, "A Param's arguments must be a valid JSON Schema.");
  private static final Rule DEFAULT =
      new Rule(
          "invalid-param-default",
          ERROR,
          "A scheduled run takes each param's default, which must exist and fit its schema.");

  private static final Map<String, String> PYTHON_TYPES =
      Map.of(
          "str", "string",
          "int", "integer",
          "float", "number",
          "bool", "boolean",
          "list", "array",
          "dict", "object");

  @Override
  public void check(Dag dag, Findings findings) {
    boolean scheduled =
        !(dag.value("schedule") instanceof Value.None)
            && !(dag.value("schedule") instanceof Value.Instance timetable
                && timetable.classPath().endsWith(".NullTimetable"));
    boolean needed = scheduled || dag.nodes().stream().anyMatch(ParamCheck::asksAPerson);
    dag.params().values().forEach(param -> check(param, needed, findings));
    for (Node node : dag.nodes()) {
      Argument own = node.arguments().get("params");
      if (own != null) {
        own.entries()
            .values()
            .forEach(param -> check(param, scheduled || asksAPerson(node), findings));
      }
    }
  }

  /** Such a task resolves its params, and the DAG's, as soon as it is constructed. */
  private static boolean asksAPerson(Node node) {
    return node.type() != null && node.type().isA("HITLOperator");
  }

  private static void check(Argument param, boolean scheduled, Findings findings) {
    Argument given = param;
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    if (param.value() instanceof Value.Instance instance
        && instance.classPath().endsWith(".Param")) {
      given = instance.arguments().get("default");
      if (!readSchema(instance, param, schema, findings)) {
        return;
      }
    }
    if (given == null) {
      if (scheduled) {
        findings.add(
            DEFAULT.at(
                param.path(),
                quote(param.name())
                    + " has no default, which a schedule or a human-in-the-loop task needs; add one"));
      }
      return;
    }
    JsonNode value = PlainData.of(given.value());
    if (value == null) {
      List<Value> parts = new ArrayList<>();
      given.walk((part, path) -> parts.add(part));
      if (parts.stream().noneMatch(Value::isUnknown)) {
        findings.add(
            DEFAULT.at(given.path(), "a param's default must be plain JSON; write it as text"));
      }
      return;
    }
    String violation = schema.isEmpty() ? null : ParamSchema.violation(schema, value);
    if (violation != null) {
      // A manual run can still give a value of its own.
      findings.add(
          (scheduled ? DEFAULT : DEFAULT.asWarning())
              .at(
                  given.path(),
                  "the default of "
                      + quote(param.name())
                      + " breaks its own schema: "
                      + violation
                      + "; change the default or the schema"));
    }
  }

  /** Fills {@code schema}. False when it is unsound, or is not known until Airflow parses it. */
  private static boolean readSchema(
      Value.Instance instance, Argument param, ObjectNode schema, Findings findings) {
    for (Argument argument : instance.arguments().values()) {
      JsonNode json = PlainData.of(argument.value());
      if (argument.name().equals("default") || argument.name().equals("description")) {
        continue;
      }
      if (json == null) {
        return false;
      }
      schema.set(argument.name(), json);
    }
    if (schema.get("schema") instanceof ObjectNode whole) {
      schema.removeAll().setAll(whole);
    }
    String meant = PYTHON_TYPES.get(schema.path("type").asText());
    Argument type = instance.arguments().get("type");
    if (meant != null && type != null) {
      findings.add(
          SCHEMA.at(
              type.path(),
              "a param's type has its JSON Schema name; write '" + meant + "'",
              PatchOperation.replace(type.path(), meant)));
      return false;
    }
    String fault = ParamSchema.fault(schema);
    if (fault != null) {
      findings.add(
          SCHEMA.at(
              param.path(),
              quote(param.name())
                  + " is not a valid JSON Schema: "
                  + fault
                  + "; correct it, or wrap a plain default in {$literal: ...}"));
    }
    return fault == null;
  }
}
