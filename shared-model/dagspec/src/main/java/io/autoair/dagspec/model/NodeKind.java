package io.autoair.dagspec.model;

import java.util.Locale;

/** What a node is. */
public enum NodeKind {
  OPERATOR,
  PYTHON,
  GROUP,
  CODE;

  private final String specName = name().toLowerCase(Locale.ROOT);

  /** The spelling in a spec. */
  @Override
  public String toString() {
    return specName;
  }
}
