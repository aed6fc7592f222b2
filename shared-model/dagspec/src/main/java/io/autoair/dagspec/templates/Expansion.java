package io.autoair.dagspec.templates;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.autoair.dagspec.catalog.Catalog;
import io.autoair.dagspec.finding.Finding;
import io.autoair.dagspec.finding.Findings;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.reading.Outgrowth;
import io.autoair.dagspec.reading.Outline;
import io.autoair.dagspec.reading.SpecReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A spec with operator nodes in place of its template nodes, and the way back for findings. */
public final class Expansion {
  private final Findings own = new Findings();
  private final Map<String, Optional<OperatorTemplate>> templates = new HashMap<>();
  private final Map<String, TemplateNode> expanded = new HashMap<>();
  private final Set<String> explained = new HashSet<>();
  private final JsonNode spec;
  private long room = SpecReader.MAX_BYTES;

  public Expansion(JsonNode given, Catalog catalog) {
    if (!(given instanceof ObjectNode object)
        || !given.path("nodes").isArray()
        || !Copies.hasTemplateNodes(given)
        || Outgrowth.of(given) != null) {
      spec = given;
      return;
    }
    ObjectNode copy = object.objectNode().setAll(object);
    ArrayNode nodes = copy.putArray("nodes");
    Copies copies = new Copies(given);
    for (Outline.Entry entry : Outline.of(given).entries()) {
      nodes.add(
          Copies.isTemplateNode(entry.json()) ? expand(entry, copies, catalog) : entry.json());
    }
    spec = copy;
  }

  /** The given spec itself when it has no template node. */
  public JsonNode spec() {
    return spec;
  }

  /** Takes the findings for {@link #spec}, and gives all for the spec as its author wrote it. */
  public Findings traceBack(Findings findings) {
    if (expanded.isEmpty() && explained.isEmpty()) {
      return findings;
    }
    for (Finding finding : findings.toList()) {
      String reference = finding.path() == null ? null : Outline.nodeReference(finding.path());
      TemplateNode node = reference == null ? null : expanded.get(reference);
      if (node != null) {
        own.add(node.traceBack(finding));
      } else if (!finding.rule().equals("missing-key") || !explained.contains(finding.path())) {
        own.add(finding);
      }
    }
    return own;
  }

  private ObjectNode expand(Outline.Entry entry, Copies copies, Catalog catalog) {
    JsonNode json = entry.json();
    SpecPath path = entry.path();
    if (!json.hasNonNull("kind")) {
      own.add(
          TemplateRules.UNKNOWN.at(
              path.child("kind"),
              "a node with a template must say its kind; add 'kind: template'",
              PatchOperation.add(path.child("kind"), TextNode.valueOf("template"))));
    }
    if (json.has("operator")) {
      own.add(
          TemplateRules.LOCKED.at(
              path.child("operator"),
              "the template chooses the operator; remove this",
              PatchOperation.remove(path.child("operator"))));
    }
    ObjectNode node = JsonNodeFactory.instance.objectNode().setAll((ObjectNode) json);
    node.remove(List.of("kind", "template", "version"));
    OperatorTemplate template = find(json, path, copies);
    if (template != null) {
      TemplateNode use = new TemplateNode(json, path, template, catalog, own);
      if (use.writeInto(node, characters -> fits(characters, path))) {
        expanded.put(path.key(), use);
        return node;
      }
    }
    // What has been reported keeps its id and its edges, so that no other node seems wrong.
    node.remove(List.of("operator", "args", "expand", "expand_kwargs"));
    explained.add(path.child("operator").toString());
    return node;
  }

  private boolean fits(long characters, SpecPath path) {
    if (room >= 0 && room < characters) {
      own.add(
          TemplateRules.INPUT.at(
              path,
              "with its templates filled in, the spec passes the limit of 16 MB; split the DAG"));
    }
    room -= characters;
    return room >= 0;
  }

  private @Nullable OperatorTemplate find(JsonNode node, SpecPath path, Copies copies) {
    String id = node.path("template").asText();
    int version = copies.version(node);
    String key = Copies.key(id, version);
    JsonNode definition = copies.get(key);
    if (definition != null) {
      return templates
          .computeIfAbsent(
              key,
              unused ->
                  Optional.ofNullable(
                      OperatorTemplate.read(definition, Copies.PATH.child(key), own)))
          .orElse(null);
    }
    own.add(
        node.hasNonNull("version") && version < 1
            ? TemplateRules.UNKNOWN.at(
                path.child("version"),
                "a version is a whole number from 1; remove it to get the newest",
                PatchOperation.remove(path.child("version")))
            : TemplateRules.UNKNOWN.at(
                path.child("template"),
                "no template "
                    + quote(id)
                    + (version > 0 ? " of version " + version : "")
                    + " is known; name one from list_operator_templates"));
    return null;
  }
}
