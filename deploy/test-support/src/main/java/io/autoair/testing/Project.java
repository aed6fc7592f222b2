package io.autoair.testing;

import java.nio.file.Path;

/** Where the checkout lies. */
public final class Project {
  private Project() {}

  public static Path root() {
    return Path.of(System.getProperty("project.root", ".")).toAbsolutePath().normalize();
  }
}
