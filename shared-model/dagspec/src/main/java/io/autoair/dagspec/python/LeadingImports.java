package io.autoair.dagspec.python;

import java.util.List;

/** The import statements that open a text, which can move to the top of the generated file. */
final class LeadingImports {
  static final LeadingImports NONE = new LeadingImports(0, List.of());

  private final int first;
  private final List<Syntax> statements;

  private LeadingImports(int first, List<Syntax> statements) {
    this.first = first;
    this.statements = statements;
  }

  static LeadingImports of(SyntaxTree tree) {
    Syntax root = tree.root();
    int first = root.size() > 0 && root.child(0).isBareString() ? 1 : 0;
    int end = first;
    while (end < root.size() && root.child(end).is(SyntaxKind.IMPORT)) {
      end++;
    }
    return end == first ? NONE : new LeadingImports(first, root.children().subList(first, end));
  }

  int count() {
    return statements.size();
  }

  boolean contains(Syntax statement) {
    return !statements.isEmpty()
        && statement.is(SyntaxKind.IMPORT)
        && statement.parent().isRoot()
        && !statements.get(statements.size() - 1).precedes(statement);
  }

  List<Import> imports() {
    return statements.isEmpty()
        ? List.of()
        : statements.stream()
            .flatMap(statement -> statement.children().stream())
            .map(Syntax::imported)
            .toList();
  }

  /** Whether nothing but these imports sets the variable. */
  boolean aloneSet(Variable variable) {
    for (Syntax definition : variable.definitions) {
      if (!contains(definition.parent())) {
        return false;
      }
    }
    return true;
  }

  /** The tree's text without them. */
  String remainder(SyntaxTree tree) {
    return (statements.isEmpty() ? tree.text() : removeFrom(new SourceText(tree.text())).toString())
        .strip();
  }

  SourceText removeFrom(SourceText text) {
    for (int i = 0; i < statements.size(); i++) {
      Syntax statement = statements.get(i);
      Syntax suite = statement.parent();
      int next = first + i + 1;
      if (next < suite.size() && suite.child(next).line() == statement.endLine()) {
        text.replace(text.start(statement), text.start(suite.child(next)), "");
      } else {
        text.replace(
            text.start(statement),
            text.after(statement.endLine()),
            statement.column() == 0 ? "" : "\n");
      }
    }
    return text;
  }
}
