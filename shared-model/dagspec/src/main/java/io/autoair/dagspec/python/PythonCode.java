package io.autoair.dagspec.python;

import java.util.List;
import java.util.Set;

/** Python from a spec that the parser has accepted: the only kind that reaches a generated file. */
public sealed interface PythonCode permits PythonFunction, PythonExpression, PythonBlock {
  /**
   * The text with LF and spaces, and without its common indent, last newline and {@link #imports}.
   */
  String source();

  /**
   * The globals that {@link #source} reads and does not set, in order of first use. Builtins, and
   * the names that {@link #imports} provide, are among them.
   */
  Set<String> freeNames();

  /** The imports that opened the text, which belong at the top of the file. */
  List<Import> imports();

  /** The whole text, imports included. */
  SyntaxTree tree();
}
