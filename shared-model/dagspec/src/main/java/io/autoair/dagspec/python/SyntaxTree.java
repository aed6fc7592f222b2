package io.autoair.dagspec.python;

import com.oracle.graal.python.pegparser.AbstractParser;
import com.oracle.graal.python.pegparser.FutureFeature;
import com.oracle.graal.python.pegparser.InputType;
import com.oracle.graal.python.pegparser.Parser;
import com.oracle.graal.python.pegparser.scope.ScopeEnvironment;
import com.oracle.graal.python.pegparser.sst.ModTy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Python text that CPython would compile, with its nodes and scopes. */
public final class SyntaxTree {
  /** The newest grammar that the parser knows: Python 3.12. */
  private static final int MINOR_VERSION = 12;

  private final String text;
  private final Syntax root;
  private final List<Syntax> nodes;
  private final Set<SyntaxKind> kinds = EnumSet.noneOf(SyntaxKind.class);

  private SyntaxTree(String text, Syntax root) {
    this.text = text;
    this.root = root;
    this.nodes = ScopeAnalysis.link(root);
    for (Syntax node : nodes) {
      kinds.add(node.kind());
    }
  }

  /** Parses statements, whatever their line endings and indentation. */
  static SyntaxTree ofStatements(String source) throws PythonSyntaxException {
    String text = Indentation.withoutMargin(SourceText.clean(source));
    SyntaxTree tree = parse(text, InputType.FILE);
    // Parsed with its tabs first, so that a mix whose meaning depends on tab width is refused.
    String spaced = Indentation.withoutTabs(text);
    return spaced.equals(text) ? tree : parse(spaced, InputType.FILE);
  }

  /** Parses clean text as one expression, the only child of the root. */
  static SyntaxTree ofExpression(String text) throws PythonSyntaxException {
    return parse(text, InputType.EVAL);
  }

  private static SyntaxTree parse(String text, InputType type) throws PythonSyntaxException {
    try {
      ModTy module =
          (ModTy)
              new Parser(
                      text,
                      RefusingCallbacks.INSTANCE,
                      type,
                      EnumSet.noneOf(AbstractParser.Flags.class),
                      MINOR_VERSION)
                  .parse();
      SyntaxTree tree = new SyntaxTree(text, TreeConversion.convert(module));
      if (CompilerChecks.needsSymbolTable(tree)) {
        ScopeEnvironment.analyze(
            module, RefusingCallbacks.INSTANCE, EnumSet.noneOf(FutureFeature.class));
      }
      CompilerChecks.check(tree);
      return tree;
    } catch (RefusingCallbacks.Refusal refusal) {
      throw refusal.error;
    } catch (StackOverflowError e) {
      // The parser recurses without a limit of its own, and keeps no state between texts.
      throw TreeConversion.tooDeep(1);
    }
  }

  /** The text that was parsed. Its lines are those of the text as given. */
  public String text() {
    return text;
  }

  public Syntax root() {
    return root;
  }

  /** Every node, parents first. */
  public List<Syntax> nodes() {
    return Collections.unmodifiableList(nodes);
  }

  public boolean has(SyntaxKind kind) {
    return kinds.contains(kind);
  }

  /** Every node of one kind, parents first. */
  public List<Syntax> all(SyntaxKind kind) {
    if (!has(kind)) {
      return List.of();
    }
    List<Syntax> found = new ArrayList<>();
    for (Syntax node : nodes) {
      if (node.is(kind)) {
        found.add(node);
      }
    }
    return found;
  }

  /** The text with some nodes written anew. */
  public String replacing(Map<Syntax, String> replacements) {
    SourceText edited = new SourceText(text);
    replacements.forEach(
        (node, with) -> edited.replace(edited.start(node), edited.end(node), with));
    return edited.toString();
  }

  /** A literal for an id or key, in the quotes of the string that it replaces. */
  public String literalLike(Syntax string, String value) {
    char quote = text.charAt(new SourceText(text).end(string) - 1);
    return quote
        + value.replace("\\", "\\\\").replace("\n", "\\n").replace("" + quote, "\\" + quote)
        + quote;
  }

  public boolean hasStarImport() {
    for (Syntax name : all(SyntaxKind.IMPORTED)) {
      if (name.imported().isStar()) {
        return true;
      }
    }
    return false;
  }

  /** The globals that are read and that nothing but the hoisted imports sets. */
  Set<String> freeNames(LeadingImports hoisted) {
    Set<String> names = new LinkedHashSet<>();
    for (Syntax name : all(SyntaxKind.NAME)) {
      Variable variable = name.variable();
      if (variable == null || hoisted.aloneSet(variable)) {
        names.add(name.name());
      }
    }
    return Collections.unmodifiableSet(names);
  }
}
