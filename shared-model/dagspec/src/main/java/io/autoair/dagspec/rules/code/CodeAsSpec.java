package io.autoair.dagspec.rules.code;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.Dag;
import io.autoair.dagspec.model.Node;
import io.autoair.dagspec.patching.PatchException;
import io.autoair.dagspec.patching.SpecPatch;
import io.autoair.dagspec.python.PythonBlock;
import io.autoair.dagspec.python.PythonExpression;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives code the checks that nodes get. What is constant in it (the value of an {@code $expr}, an
 * operator's call, an edge) is written into a copy of the spec, and what is found there is reported
 * at the code.
 */
public final class CodeAsSpec {
  /** Bounds the cost of a spec that is mostly code. */
  private static final int MAX_PLACES = 1_000;

  /** The rules whose verdict does not depend on the conversions that only a spec's values get. */
  private static final Set<String> CARRIED_OVER =
      Set.of(
          "invalid-choice",
          "invalid-cron",
          "invalid-id",
          "invalid-param-default",
          "invalid-param-schema",
          "missing-input",
          "no-logical-date",
          "not-callable",
          "removed-template-variable",
          "template-file-not-found",
          "template-syntax",
          "unknown-input",
          "unknown-param",
          "unknown-template-filter",
          "unknown-template-variable");

  private record Place(CodeSnippet snippet, Syntax syntax, boolean certain) {}

  private final Dag dag;
  private final ObjectNode copy;
  private final ArrayNode nodes;
  private final List<PatchOperation> patch = new ArrayList<>();
  private final Map<String, Place> places = new HashMap<>();
  private final Map<String, Place> edges = new LinkedHashMap<>();
  private final Map<Syntax, String> idsOfCalls = new HashMap<>();

  private CodeAsSpec(ObjectNode spec, Dag dag) {
    this.dag = dag;
    copy = spec.objectNode().setAll(spec);
    nodes = copy.putArray("nodes");
    spec.path("nodes").forEach(nodes::add);
  }

  /** {@code validator} runs every other check. */
  public static void check(
      JsonNode spec, Dag dag, Findings findings, Function<JsonNode, List<Finding>> validator) {
    List<CodeSnippet> snippets = new DagCode(dag, findings).snippets();
    if (snippets.isEmpty() || dag.incomplete() || !(spec instanceof ObjectNode object)) {
      return;
    }
    CodeAsSpec written = new CodeAsSpec(object, dag);
    snippets.forEach(written::write);
    if (written.places.isEmpty() && written.edges.isEmpty()) {
      return;
    }
    ObjectNode patched;
    try {
      patched = SpecPatch.apply(written.copy, written.patch);
    } catch (PatchException e) {
      return; // A place has the wrong shape, which is reported already.
    }
    validator.apply(patched).forEach(written::carryOver);
  }

  private boolean hasRoom() {
    return places.size() + patch.size() < MAX_PLACES;
  }

  private void write(CodeSnippet snippet) {
    if (snippet.code() instanceof PythonExpression expression && hasRoom()) {
      JsonNode value = Constants.of(snippet, expression.value());
      if (!value.has("$expr")) {
        SpecPath path = snippet.path().parent();
        patch.add(PatchOperation.replace(path, value));
        places.put(path.toString(), new Place(snippet, expression.value(), true));
      }
    } else if (snippet.code() instanceof PythonBlock) {
      boolean certain = !mayChangeTasks(snippet);
      for (Syntax call : snippet.tree().all(SyntaxKind.CALL)) {
        if (hasRoom() && !Guards.neverRuns(snippet, call)) {
          writeTask(new Place(snippet, call, certain));
        }
      }
      for (Syntax link : snippet.tree().all(SyntaxKind.OPERATION)) {
        if (Links.isLink(link) && Links.alwaysRuns(link)) {
          writeEdges(new Place(snippet, link, true));
        }
      }
    }
  }

  /**
   * Whether its tasks may have more than their calls show, as after {@code t.template_ext = ()}.
   */
  private boolean mayChangeTasks(CodeSnippet snippet) {
    Node node = snippet.node();
    return (node != null && !node.defaults().equals(dag.defaults()))
        || snippet.tree().text().contains("default_args")
        || snippet.tree().nodes().stream()
            .anyMatch(
                part ->
                    part.is(SyntaxKind.ATTRIBUTE, "params")
                        || (part.is(SyntaxKind.ATTRIBUTE) && part.isAssigned()));
  }

  private void writeTask(Place place) {
    Syntax call = place.syntax();
    CatalogClass type = place.snippet().constructed(call);
    if (type == null || !CatalogCalls.isOperator(type) || call.child(0).name().equals("partial")) {
      return;
    }
    ObjectNode arguments = Constants.keywords(place.snippet(), call);
    if (arguments == null) {
      return;
    }
    String id = arguments.path("task_id").asText();
    if (id.isEmpty() || dag.node(id) != null || places.containsKey(SpecPath.node(id).toString())) {
      id = "task-in-code-" + places.size();
    }
    arguments.remove(CatalogCalls.PLACEMENT);
    nodes.addObject().put("id", id).put("operator", type.path()).set("args", arguments);
    places.put(SpecPath.node(id).toString(), place);
    idsOfCalls.put(call, id);
  }

  private void writeEdges(Place place) {
    for (Syntax downstream : Links.items(Links.downstream(place.syntax()))) {
      for (Syntax upstream : Links.items(Links.upstream(place.syntax()))) {
        String from = id(place.snippet(), upstream);
        String to = id(place.snippet(), downstream);
        if (from != null && to != null && hasRoom()) {
          patch.add(
              PatchOperation.add(SpecPath.node(to).child("after").child("-"), copy.textNode(from)));
          edges.put(" " + from + " -> " + to + " ", place);
        }
      }
    }
  }

  private @Nullable String id(CodeSnippet snippet, Syntax task) {
    Node node = snippet.nodeNamed(task);
    return node != null ? node.id() : idsOfCalls.get(task.resolved());
  }

  private void carryOver(Finding finding) {
    Place place = finding.rule().equals("dependency-cycle") ? edgeIn(finding) : placeOf(finding);
    if (place != null) {
      Rule rule = new Rule(finding.rule(), finding.severity(), "");
      place
          .snippet()
          .report(place.certain() ? rule : rule.asWarning(), place.syntax(), finding.message());
    }
  }

  private @Nullable Place edgeIn(Finding cycle) {
    String words = cycle.message().replace(';', ' ');
    return edges.keySet().stream().filter(words::contains).findFirst().map(edges::get).orElse(null);
  }

  private @Nullable Place placeOf(Finding finding) {
    String path = finding.path();
    if (path == null || !CARRIED_OVER.contains(finding.rule())) {
      return null;
    }
    while (!path.isEmpty() && !places.containsKey(path)) {
      path = path.substring(0, path.lastIndexOf('/'));
    }
    return places.get(path);
  }
}
