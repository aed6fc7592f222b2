package io.autoair.ai.writing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.autoair.dagspec.catalog.PackagedText;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.patching.SpecPatch;
import io.autoair.dagspec.python.PythonBlock;
import io.autoair.dagspec.python.PythonSyntaxException;
import io.autoair.dagspec.python.SyntaxKind;
import io.autoair.dagspec.python.SyntaxTree;
import io.autoair.dagspec.reading.SpecReader;
import io.autoair.operations.Json;
import io.autoair.operations.llm.WriteCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One kind of code. The model writes it inside a small spec, so that it meets the same checks as a
 * whole DAG.
 */
record Piece(
    String what,
    ObjectNode spec,
    String path,
    boolean python,
    @Nullable Definition defines,
    @Nullable String notChecked) {
  private static final String NODE = "/nodes/main";
  private static final ObjectNode TABLE =
      SpecReader.read(PackagedText.of(Piece.class, "pieces.yaml")).tree();

  /** A function that the code must have. */
  record Definition(String pattern, boolean inClass, String says) {
    boolean isIn(String code) {
      try {
        SyntaxTree tree = PythonBlock.parse(code).tree();
        return tree.all(SyntaxKind.FUNCTION).stream()
            .filter(function -> function.name().matches(pattern))
            .anyMatch(
                function ->
                    !inClass || tree.all(SyntaxKind.CLASS).stream().anyMatch(function::isWithin));
      } catch (PythonSyntaxException reportedByValidation) {
        return true;
      }
    }
  }

  /** Null for a whole spec. */
  static @Nullable Piece of(WriteCode.Kind kind) {
    return Json.MAPPER.convertValue(TABLE.get(kind.toString()), Piece.class);
  }

  String task() {
    return "Write "
        + what
        + ". Answer with this spec, filled in. Add the params, inputs and upstream nodes that it needs to be valid, but keep imports and helpers inside the code itself:\n"
        + spec;
  }

  /** The spec around code that came without one. */
  ObjectNode around(String code) {
    JsonNode value =
        path.equals(NODE) ? SpecReader.read(code).tree().put("id", "main") : TextNode.valueOf(code);
    return SpecPatch.apply(spec, List.of(new PatchOperation("replace", null, path, value)));
  }

  /** The code in this spec, or "" when it has none. */
  String code(ObjectNode written) {
    JsonNode value =
        path.startsWith(NODE) ? main(written).at(path.substring(NODE.length())) : written.at(path);
    return value.isContainerNode() ? Json.write(value) : value.asText("");
  }

  void requireIn(ObjectNode written) throws UnusableAnswer {
    String code = code(written);
    if (code.isBlank()) {
      throw new UnusableAnswer("it has nothing at " + path + "; put the code there");
    }
    if (defines != null && !defines.isIn(code)) {
      throw new UnusableAnswer("its code must define " + defines.says());
    }
  }

  private static JsonNode main(ObjectNode written) {
    return written
        .path("nodes")
        .valueStream()
        .filter(node -> node.path("id").asText().equals("main"))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }
}
