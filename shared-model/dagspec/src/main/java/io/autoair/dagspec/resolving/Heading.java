package io.autoair.dagspec.resolving;

import static io.autoair.dagspec.reading.Shapes.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.autoair.dagspec.catalog.CatalogClass;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.model.NodeKind;
import io.autoair.dagspec.reading.Outline;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a node is. Read for all nodes first, because their classes type {@code default_args}. */
record Heading(Outline.Entry entry, NodeKind kind, String classPath, @Nullable CatalogClass type) {
  private static final List<NodeKind> KINDS = Arrays.asList(NodeKind.values());

  /** Null for a node that is not an object, or is of no known kind. */
  static @Nullable Heading read(Outline.Entry entry, Reading reading) {
    JsonNode json = entry.json();
    SpecPath path = entry.path();
    if (!json.isObject()) {
      reading.expected("an object with an id", json, path);
      return null;
    }
    Ids.check(entry, reading);
    NodeKind kind = kind(json, path.child("kind"), reading);
    if (kind == null) {
      return null;
    }
    return switch (kind) {
      case OPERATOR -> operator(entry, reading);
      case PYTHON -> {
        SpecPath at = path.child("decorator");
        String name =
            Objects.requireNonNullElse(reading.text(json.path("decorator"), at), "python");
        yield new Heading(entry, kind, "", ClassNames.decorator(reading, name, at));
      }
      case GROUP -> new Heading(entry, kind, "", reading.catalog.taskGroup());
      case CODE -> new Heading(entry, kind, "", null);
    };
  }

  private static @Nullable NodeKind kind(JsonNode node, SpecPath path, Reading reading) {
    JsonNode given = node.path("kind");
    if (Reading.isAbsent(given)) {
      if (!node.has("code") || node.has("operator")) {
        return NodeKind.OPERATOR;
      }
      NodeKind meant =
          node.path("code").asText().strip().startsWith("for ") ? NodeKind.CODE : NodeKind.PYTHON;
      reading.report(
          SpecRules.MISSING_KEY.at(
              path,
              "a node with code must say its kind; add 'kind: " + meant + "'",
              PatchOperation.add(path, TextNode.valueOf(meant.toString()))));
      return meant;
    }
    for (NodeKind kind : KINDS) {
      if (kind.toString().equalsIgnoreCase(given.asText())) {
        return kind;
      }
    }
    List<String> names =
        Stream.concat(KINDS.stream().map(NodeKind::toString), Stream.of("template")).toList();
    reading.report(
        Suggested.text(
            SpecRules.INVALID_CHOICE,
            path,
            quote(given.asText()) + " is not a kind of node",
            given.asText(),
            names,
            "use one of " + String.join(", ", names) + " (a sensor is an operator)"));
    return null;
  }

  private static Heading operator(Outline.Entry entry, Reading reading) {
    SpecPath path = entry.path().child("operator");
    JsonNode given = entry.json().path("operator");
    if (Reading.isAbsent(given)) {
      reading.report(
          SpecRules.MISSING_KEY.at(
              path, "this node names no operator; add one, such as BashOperator, or set its kind"));
    }
    String name = reading.text(given, path);
    ClassNames.Found found =
        name == null ? ClassNames.Found.NOTHING : ClassNames.operator(reading, name.strip(), path);
    return new Heading(entry, NodeKind.OPERATOR, found.path(), found.type());
  }
}
