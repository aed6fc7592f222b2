package io.autoair.dagspec.patching;

import static io.autoair.dagspec.reading.Shapes.describe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.PatchOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A spec's {@code environments}: for each name, the patch that is applied when deploying there. */
public final class Environments {
  public static final String KEY = "environments";

  /** Each costs a validation of its own. */
  public static final int MOST = 20;

  /** What says which DAG this is and who may change it, and what was pinned for all of them. */
  private static final List<String> FIXED = List.of("dag_id", "team", "templates", KEY);

  private Environments() {}

  public static List<String> names(JsonNode spec) {
    return spec.path(KEY).properties().stream().map(Map.Entry::getKey).toList();
  }

  /**
   * The spec as one environment gets it, without the patches. One that has no patch gets the rest
   * as it is. The result may share parts with {@code spec}.
   *
   * @throws PatchException when the patch does not apply, which validation reports
   */
  public static ObjectNode specFor(ObjectNode spec, @Nullable String environment) {
    ObjectNode base = spec.objectNode().setAll(spec);
    base.remove(KEY);
    JsonNode patch = environment == null ? null : spec.path(KEY).get(environment);
    if (patch == null || patch.isNull()) {
      return base;
    }
    ObjectNode patched = SpecPatch.apply(base, steps(patch));
    for (String key : FIXED) {
      if (!base.path(key).equals(patched.path(key))) {
        throw new PatchException("an environment cannot change " + key + "; remove that step");
      }
    }
    return patched;
  }

  /** The steps of every environment that have a path, to be read or edited in place. */
  public static List<ObjectNode> allSteps(JsonNode spec) {
    List<ObjectNode> steps = new ArrayList<>();
    for (JsonNode patch : spec.path(KEY)) {
      for (JsonNode step : patch) {
        if (step instanceof ObjectNode object && step.path("path").isTextual()) {
          steps.add(object);
        }
      }
    }
    return steps;
  }

  private static List<PatchOperation> steps(JsonNode patch) {
    String shape = "write a list of steps, each like {op: add, path: /schedule, value: '@daily'}";
    if (!patch.isArray()) {
      throw new PatchException("this is " + describe(patch) + ", not a patch; " + shape);
    }
    List<PatchOperation> steps = new ArrayList<>();
    for (JsonNode step : patch) {
      PatchOperation operation = PatchOperation.read(step);
      if (operation == null) {
        throw new PatchException("step " + (steps.size() + 1) + " lacks its op or path; " + shape);
      }
      steps.add(operation);
    }
    return steps;
  }
}
