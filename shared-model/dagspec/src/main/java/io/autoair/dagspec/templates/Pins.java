package io.autoair.dagspec.templates;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.patching.Environments;
import io.autoair.dagspec.patching.PatchException;
import io.autoair.dagspec.reading.Outgrowth;
import io.autoair.dagspec.reading.Outline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each template node its version, and the spec a copy of each version that it uses. */
public final class Pins {
  /** Each is one request to the library. */
  private static final int MOST_TEMPLATES = 100;

  /** The spec that needs no library, and what the library has to say about it. */
  public record Pinned(ObjectNode spec, List<Finding> findings) {
    /** The library's findings, and those of {@code validation} that they do not say better. */
    public List<Finding> with(List<Finding> validation) {
      Set<String> explained = new HashSet<>();
      findings.forEach(finding -> explained.add(finding.rule() + finding.path()));
      List<Finding> all = new ArrayList<>(findings);
      validation.stream()
          .filter(finding -> !explained.contains(finding.rule() + finding.path()))
          .forEach(all::add);
      return all;
    }
  }

  private final Library library;
  private final Copies old;
  private final Map<String, Library.Answer> answers = new HashMap<>();
  private final Map<String, JsonNode> copies = new TreeMap<>();
  private final Findings findings = new Findings();

  private Pins(Library library, Copies old) {
    this.library = library;
    this.old = old;
  }

  /** A spec that has nothing to do with templates comes back itself, and no library is asked. */
  public static Pinned pin(ObjectNode given, Library library) {
    boolean concerned =
        given.has(Copies.KEY)
            || Copies.hasTemplateNodes(given)
            || Environments.allSteps(given).stream()
                .anyMatch(step -> step.toString().contains("template"));
    if (!concerned || Outgrowth.of(given) != null) {
      return new Pinned(given, List.of());
    }
    ObjectNode spec = given.deepCopy();
    Pins pins = new Pins(library, new Copies(given));
    Outline.of(spec)
        .entries()
        .forEach(entry -> pins.pin(entry.json(), entry.path().child("template")));
    SpecPath patches = SpecPath.ROOT.child(Environments.KEY);
    for (ObjectNode step : Environments.allSteps(spec)) {
      String path = step.path("path").asText();
      if (path.equals("/nodes")) {
        step.path("value").forEach(node -> pins.pin(node, patches));
      } else if (Outline.nodeReference(path) != null
          && Outline.afterNodeReference(path).isEmpty()) {
        pins.pin(step.path("value"), patches);
      }
    }
    // A patch may also choose another version for a node, and that needs its copy too.
    for (String name : Environments.names(spec).stream().limit(Environments.MOST).toList()) {
      for (JsonNode node : nodesIn(spec, name)) {
        if (Copies.isTemplateNode(node)
            && !pins.copies.containsKey(
                Copies.key(node.path("template").asText(), pins.old.version(node)))) {
          pins.pin(node.deepCopy(), patches);
        }
      }
    }
    spec.remove(Copies.KEY);
    if (!pins.copies.isEmpty()) {
      spec.putObject(Copies.KEY).setAll(pins.copies);
    }
    return new Pinned(spec, pins.findings.toList());
  }

  private static JsonNode nodesIn(ObjectNode spec, String environment) {
    try {
      return Environments.specFor(spec, environment).path("nodes");
    } catch (PatchException reportedByValidation) {
      return MissingNode.getInstance();
    }
  }

  /** The ids of the templates that a pinned spec uses, in any environment. */
  public static Set<String> usedBy(JsonNode spec) {
    return new Copies(spec).ids();
  }

  private void pin(JsonNode json, SpecPath path) {
    if (!(json instanceof ObjectNode node)
        || !Copies.isTemplateNode(node)
        || !node.path("template").isTextual()) {
      return;
    }
    String id = node.path("template").asText();
    boolean wantsNewest = !node.hasNonNull("version");
    int version = old.version(node);
    if (!wantsNewest && version < 1) {
      return;
    }
    Library.Answer answer = ask(id, wantsNewest ? null : version);
    if (answer instanceof Library.Published published) {
      if (published.deleted() && wantsNewest) {
        findings.add(
            TemplateRules.UNKNOWN.at(
                path,
                "the template "
                    + quote(id)
                    + " was deleted; name one from list_operator_templates"));
        return;
      }
      setVersion(node, published.version());
      keep(Copies.key(id, published.version()), published);
    } else if (answer instanceof Library.Absent absent) {
      String key = Copies.key(id, version);
      JsonNode copy = old.get(key);
      if (copy != null) {
        setVersion(node, version);
        copies.put(key, copy);
        findings.add(unpublished(id, version, absent));
      } else if (path.nodeId() != null) {
        findings.add(
            absent.nearest() == null
                ? TemplateRules.UNKNOWN.at(path, absent.reason())
                : TemplateRules.UNKNOWN.at(
                    path, absent.reason(), PatchOperation.replace(path, absent.nearest())));
      }
    }
  }

  /** A made-up version of a published template would pass for it, without its locks. */
  private Finding unpublished(String id, int version, Library.Absent absent) {
    SpecPath path = Copies.PATH.child(Copies.key(id, version));
    return ask(id, null) instanceof Library.Published newest && newest.version() < version
        ? TemplateRules.INVALID.at(
            path,
            "the library's %s ends at version %d; pin one that it has, or write the node as an operator"
                .formatted(quote(id), newest.version()))
        : TemplateRules.UNLISTED.at(
            path, "the spec's own copy is used, unchecked, because " + absent.reason());
  }

  /** Always the last key, so that the saved bytes do not depend on who wrote the number. */
  private static void setVersion(ObjectNode node, int version) {
    node.remove("version");
    node.put("version", version);
  }

  private Library.Answer ask(String id, @Nullable Integer version) {
    String question = version + "@" + id;
    if (answers.size() >= MOST_TEMPLATES && !answers.containsKey(question)) {
      return new Library.Absent(
          "a spec may use " + MOST_TEMPLATES + " versions of templates; split the DAG", null);
    }
    return answers.computeIfAbsent(question, unused -> library.find(id, version));
  }

  /** A copy that differs is neither trusted, since it may unlock something, nor replaced unseen. */
  private void keep(String key, Library.Published published) {
    if (copies.containsKey(key)) {
      return;
    }
    SpecPath path = Copies.PATH.child(key);
    JsonNode copy = old.get(key);
    boolean differs = copy != null && !OperatorTemplate.same(copy, published.definition());
    copies.put(key, differs && copy != null ? copy : published.definition());
    if (differs) {
      findings.add(
          TemplateRules.INVALID.at(
              path,
              "this copy is not what the library holds as "
                  + quote(key)
                  + "; remove it to use the library's, or write the node as an operator",
              PatchOperation.remove(path)));
    } else if (published.deleted()) {
      findings.add(
          TemplateRules.UNLISTED.at(
              path,
              "this template was deleted, and its pinned version still works; move to another when you can"));
    }
  }
}
