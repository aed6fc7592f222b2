package io.autoair.dagspec.python;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Statements that run when Airflow loads the file: the preamble, or a code node. */
public final class PythonBlock implements PythonCode {
  private final SyntaxTree tree;
  private final LeadingImports hoisted;

  private PythonBlock(SyntaxTree tree) {
    this.tree = tree;
    this.hoisted = LeadingImports.of(tree);
  }

  public static PythonBlock parse(String source) throws PythonSyntaxException {
    return new PythonBlock(SyntaxTree.ofStatements(source));
  }

  /** The globals that {@link #source} sets. Those of {@link #imports} alone are not among them. */
  public Set<String> boundNames() {
    Set<String> names = new LinkedHashSet<>();
    tree.root()
        .scope()
        .variables
        .forEach(
            (name, variable) -> {
              if (!hoisted.aloneSet(variable)) {
                names.add(name);
              }
            });
    return Collections.unmodifiableSet(names);
  }

  /** Whether it may set names that cannot be known. */
  public boolean hasStarImport() {
    return tree.hasStarImport();
  }

  /** Whether {@link #source} has no statement. It may still have comments. */
  public boolean isEmpty() {
    return tree.root().size() == hoisted.count();
  }

  /** {@link #source}, moved right without changing its multi-line strings. */
  public String indented(int spaces) {
    return Indentation.indented(source(), spaces);
  }

  @Override
  public String source() {
    return hoisted.remainder(tree);
  }

  @Override
  public Set<String> freeNames() {
    return tree.freeNames(hoisted);
  }

  @Override
  public List<Import> imports() {
    return hoisted.imports();
  }

  @Override
  public SyntaxTree tree() {
    return tree;
  }
}
