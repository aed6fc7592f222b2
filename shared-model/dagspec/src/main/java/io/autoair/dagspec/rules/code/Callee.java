package io.autoair.dagspec.rules.code;

import io.autoair.dagspec.python.Syntax;

/** A function or lambda, and the text that defines it. */
record Callee(CodeSnippet snippet, Syntax definition) {
  /** Whether a call reaches it directly, with no decorator that may change how it is called. */
  boolean isPlain() {
    return definition.child(0).size() == 0;
  }

  String label() {
    return definition.name().isEmpty() ? "the lambda" : "'" + definition.name() + "'";
  }
}
