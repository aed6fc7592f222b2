package io.autoair.operations;

import java.util.Locale;

/** A part of the product that the configuration can turn off. */
public enum Feature {
  DEPLOY("Offer the tools that save and delete DAGs."),
  MCP("Serve `/mcp` over HTTP.");

  private final String description;

  Feature(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The configuration key. */
  public String key() {
    return "features." + id();
  }
}
