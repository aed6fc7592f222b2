package io.autoair.dagspec.rules.code;

import com.fasterxml.jackson.databind.node.TextNode;
import io.autoair.dagspec.finding.PatchOperation;
import io.autoair.dagspec.finding.Rule;
import io.autoair.dagspec.finding.SpecPath;
import io.autoair.dagspec.python.Import;
import io.autoair.dagspec.python.PythonExpression;
import io.autoair.dagspec.python.PythonNames;
import io.autoair.dagspec.python.Syntax;
import io.autoair.dagspec.python.SyntaxKind;
import io.autoair.dagspec.python.SyntaxTree;
import io.autoair.dagspec.python.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Undefined names that an import would supply. One fix adds all the imports that a text lacks. */
final class MissingImports {
  private static final Table USUAL = new Table("usual-imports.tsv");
  private static final Set<String> DATETIME_MEMBERS =
      Set.of("datetime", "date", "time", "timedelta", "timezone", "UTC");

  private record Missing(
      CodeSnippet snippet, Syntax name, Rule rule, String message, String statement) {}

  /** Where imports go: a function's body, the top of a text, or with no text, a new preamble. */
  private record Place(@Nullable CodeSnippet snippet, @Nullable Syntax function) {}

  private final DagCode file;
  private final Map<Place, List<Missing>> missing = new LinkedHashMap<>();

  MissingImports(DagCode file) {
    this.file = file;
  }

  /**
   * Takes over the report if it knows the import, which goes inside the function if there is one.
   */
  boolean offer(
      CodeSnippet snippet, Syntax name, @Nullable Syntax function, Rule rule, String cause) {
    Import needed = importOf(snippet, name);
    if (needed == null) {
      return false;
    }
    boolean expression = snippet.code() instanceof PythonExpression;
    String where = expression ? " to 'preamble'" : function != null ? " inside the function" : "";
    missing
        .computeIfAbsent(
            expression ? new Place(file.preamble(), null) : new Place(snippet, function),
            place -> new ArrayList<>())
        .add(
            new Missing(
                snippet,
                name,
                rule,
                cause + "add '" + needed.statement() + "'" + where,
                needed.statement()));
    return true;
  }

  private @Nullable Import importOf(CodeSnippet snippet, Syntax name) {
    Variable outside = snippet.variable(name);
    if (outside != null) {
      Syntax definition = outside.definitions().get(0);
      return definition.is(SyntaxKind.IMPORTED) ? definition.imported() : null;
    }
    String text = name.name();
    boolean owner = name.parent().is(SyntaxKind.ATTRIBUTE);
    List<String> usual = USUAL.row(text);
    if (usual != null
        && !(owner && text.equals("datetime") && DATETIME_MEMBERS.contains(name.parent().name()))) {
      String module = usual.get(0);
      return usual.size() > 1
          ? new Import(module, usual.get(1), null)
          : new Import(module, null, module.equals(text) ? null : text);
    }
    if (owner && PythonNames.isStandardModule(text)) {
      // Its members are modules, which importing the package alone does not load.
      return new Import(
          text.equals("urllib") ? "urllib." + name.parent().name() : text, null, null);
    }
    return file.dag().providedNames().importOf(text);
  }

  void report() {
    missing.forEach(
        (place, names) -> {
          PatchOperation[] fix =
              fix(place, names.stream().map(Missing::statement).distinct().sorted().toList());
          names.forEach(one -> one.snippet().report(one.rule(), one.name(), one.message(), fix));
        });
  }

  private static PatchOperation[] fix(Place place, List<String> statements) {
    CodeSnippet snippet = place.snippet();
    if (snippet == null) {
      return new PatchOperation[] {
        PatchOperation.add(
            SpecPath.ROOT.child("preamble"), TextNode.valueOf(String.join("\n", statements) + "\n"))
      };
    }
    SyntaxTree tree = snippet.tree();
    Syntax suite = place.function() == null ? tree.root() : place.function().last();
    Syntax first =
        suite.children().stream()
            .filter(statement -> !statement.isBareString() && !isFutureImport(statement))
            .findFirst()
            .orElse(null);
    String text =
        first == null
            ? tree.text() + "\n" + String.join("\n", statements) + "\n"
            : tree.inserting(statements, first);
    return text == null
        ? CodeSnippet.NO_FIX
        : new PatchOperation[] {PatchOperation.replace(snippet.path(), text)};
  }

  private static boolean isFutureImport(Syntax statement) {
    return statement.is(SyntaxKind.IMPORT)
        && statement.child(0).imported().module().equals("__future__");
  }
}
